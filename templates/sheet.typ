{% extends "document.typ" %}
{% block who %}{% if sheet.name or sheet.student %}{{ super() }}{% else %}Name #blank(3fr) #h(0.6em) ID #blank(1.4fr){% endif %}{% endblock %}
{% block preface %}{{ sheet.instructions|md }}{% endblock %}
{% block answer %}
{% set layout = part.layout %}
#block(breakable: false, width: 100%)[
{% if not part.options %}#v({% if layout.multiline is defined %}0cm{% else %}2cm{% endif %}){% endif %}
#align(right)[
{% if layout.get("widget") == "table" %}
{% set rows, columns = layout.row_names or [""] * layout.rows, layout.column_names or [""] * layout.columns %}
#fitted(table(
  columns: (auto, {% for _ in columns %}5.5em, {% endfor %}), rows: (auto, {% for _ in rows %}2.3em, {% endfor %}),
  align: (x, y) => horizon + if x == 0 { right } else { center }, stroke: (x, y) => if x * y > 0 { 0.6pt },
  [], {% for name in columns %}[{{ name|md_inline }}], {% endfor %}
  {% for name in rows %}[{{ name|md_inline }}], {% for _ in columns %}[], {% endfor %}{% endfor %}
))
{% else %}
#rect(
  width: {% if part.options %}8em{% elif part.kind in ("integer", "number", "probability") %}45%{% else %}100%{% endif %},
  height: {% if layout.multiline is defined %}7cm{% else %}2.7em{% endif %}, stroke: 0.6pt, radius: 2pt, inset: 0.35em,
  align(left, small[{{ label }}]),
)
{% endif %}
#block(above: 0.5em, small[{{ part.expects }}])
]]
{% endblock %}
