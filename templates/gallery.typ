{% extends "key.typ" %}
{% block stamp %}{% endblock %}
{% block summary %}{% endblock %}
{% block preface %}
{{ sheet.instructions|md }}
{% if sheet.items|length > 1 %}#outline(title: none, target: heading.where(level: 2), indent: 0pt){% endif %}
{% endblock %}
{% block tag %}#typed[{{ item.question.problem }}]{% endblock %}
{% block answer %}
{% for hint in part.hints %}#emph[Hint.] {{ hint|md_inline }}

{% endfor %}
{{ super() }}
{% endblock %}
