{% extends "key.typ" %}
{% block stamp %}{% endblock %}
{% block summary %}{% endblock %}
{% block preface %}
{{ sheet.instructions|md }}
{% if sheet.items|length > 1 %}
#context grid(
  columns: (2.2em, 1fr), row-gutter: 0.65em,
  ..query(heading.where(level: 2)).enumerate(start: 1).map(((number, title)) => (
    [#number], link(title.location())[#title.body #box(width: 1fr, repeat(gap: 0.2em)[.]) #title.location().page()],
  )).flatten(),
)
#pagebreak()
{% endif %}
{% endblock %}
{% block tag %}#typed[{{ item.question.problem }}]{% endblock %}
{% block answer %}
{% for hint in part.hints %}#emph[Hint.] {{ hint|md_inline }}

{% endfor %}
{{ super() }}
{% endblock %}
