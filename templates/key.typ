{% extends "document.typ" %}
{% block stamp %}#box(fill: black, inset: (x: 0.5em), outset: (y: 0.3em), text(white, strong[KEY])){% endblock %}
{% block answer %}
{% if key %}
#panel(fill: luma(238))[
#strong[Answer] #h(0.6em) {{ key.shown|md_inline }}
{% if part.kind != "manual" and key.typed != key.shown.strip("$") %} #h(1fr) #small[typed as] #typed[{{ key.typed|quoted }}]{% endif %}
]
{% if key.mistakes %}
#block(above: 0.8em, below: 0.6em, small[Common wrong answers])
#grid(columns: (1fr, 2.6fr), column-gutter: 1em, row-gutter: 0.6em,
{% for mistake in key.mistakes %}
  [#typed[{{ mistake.typed|quoted }}]], text(0.92em)[{{ mistake.feedback }}],
{% endfor %}
)
{% endif %}
{% endif %}
{% endblock %}
