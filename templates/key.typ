{% extends "document.typ" %}
{% block stamp %}#box(fill: black, inset: (x: 0.5em), outset: (y: 0.3em), text(white, strong[KEY])){% endblock %}
{% block answer %}
{% if key %}
#panel(fill: luma(238))[
#strong[Answer] #h(0.6em) {{ key.shown|md_inline }}
{% if needs_typing(part, key) %} #h(1em) #h(1fr) #box[#small[typed as] #typed[{{ key.typed|quoted }}]]{% endif %}
]
{% if key.mistakes %}
#block(above: 0.8em, below: 0.6em, sticky: true, small[Common wrong answers])
{# Long answers each get a line, with the feedback below. #}
{% set beside = key.mistakes|map(attribute="typed")|map("length")|max < (18 if large else 32) %}
#grid(columns: {% if beside %}(auto, 1fr){% else %}1fr{% endif %}, column-gutter: 1em, row-gutter: 0.6em,
{% for mistake in key.mistakes %}
  [#typed[{{ mistake.typed|quoted }}]], pad(left: {{ (0 if beside else 1.5)|safe }}em, text(0.92em)[{{ mistake.feedback }}]),
{% endfor %}
)
{% endif %}
{% endif %}
{% endblock %}
