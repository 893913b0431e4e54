{% extends "document.typ" %}
{% block stamp %}Feedback{% endblock %}
{% block summary %}#text(1.5em, strong[{{ sheet.earned|points }} / {{ sheet.points|points }}]){% endblock %}
{% block preface %}{{ sheet.note }}{% endblock %}
{% block answer %}
#panel(stroke: hairline, grid(columns: (auto, 1fr), column-gutter: 1em, row-gutter: 0.65em,
  grid.cell(colspan: 2)[#strong[{{ mark.verdict }}] #h(1fr) {% if mark.score is not none %}#strong[{{ mark.score|points }} / {{ part.points|points }}]{% endif %}],
  {% if mark.typed.strip() %}small[You typed], [#typed[{{ mark.typed|quoted }}]],{% endif %}
  {% if mark.reading %}small[Read as], [#typed[{{ mark.reading|quoted }}]],{% endif %}
  {% if mark.feedback %}small[Feedback], [{{ mark.feedback|quoted }}],{% endif %}
  {% if mark.note %}small[Note], [{{ mark.note }}],{% endif %}
))
{{ super() }}
{% endblock %}
