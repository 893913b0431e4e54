{% extends "document.typ" %}
{% block stamp %}#box(fill: black, inset: (x: 0.5em), outset: (y: 0.3em), text(white, strong[KEY])){% endblock %}
{% block answer %}
{% if key %}
#panel(fill: luma(238))[
#strong[Answer] #h(0.6em) {{ key.shown|md_inline }}
{% if needs_typing(part, key) %} #h(1fr) #small[typed as] #typed[{{ key.typed|quoted }}]{% endif %}
]
{% if key.mistakes %}
#block(above: 0.8em, below: 0.6em, sticky: true, small[Common wrong answers])
#grid(columns: ({% if key.mistakes|map(attribute="typed")|map("length")|max < 28 %}auto{% else %}40%{% endif %}, 1fr), column-gutter: 1em, row-gutter: 0.6em,
{% for mistake in key.mistakes %}
  [#typed[{{ mistake.typed|quoted }}]], text(0.92em)[{{ mistake.feedback }}],
{% endfor %}
)
{% endif %}
{% endif %}
{% endblock %}
