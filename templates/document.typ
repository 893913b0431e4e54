{# The layout that sheet.typ, key.typ, feedback.typ and gallery.typ fill in. Values print as text; see docs/printing.md. #}
{% macro worth(points) %}{{ points|points }} point{% if points != 1 %}s{% endif %}{% endmacro %}
#let grey = {% if large %}black{% else %}luma(80){% endif %}

#let hairline = {% if large %}0.8pt + black{% else %}0.5pt + luma(130){% endif %}

#let small = text.with(size: {% if large %}1em{% else %}0.85em{% endif %}, fill: grey)
#let blank(width) = box(width: width, stroke: (bottom: hairline), outset: (bottom: 2pt))
#let typed = text.with(font: "DejaVu Sans Mono", size: 0.82em, ligatures: false)
#let panel = block.with(width: 100%, inset: (x: 0.7em, y: 0.65em), radius: 2pt, above: 0.8em)

// What is wider than the page shrinks to fit.
#let fitted(body) = layout(room => {
  let natural = if body.func() == math.equation { math.equation(math.display(body.body)) } else { body }
  let width = measure(natural).width
  if width <= room.width { body } else { scale(room.width / width * 99%, reflow: true, box(width: width + 1pt, body)) }
})
#let picture(svg, alt, caption) = block(width: 100%, spacing: 1.3em, breakable: false, align(center, {
  fitted(scale({% if large %}170%{% else %}108%{% endif %}, reflow: true, image(bytes(svg), format: "svg", alt: alt)))
  if caption != "" { block(above: 0.5em, small(caption)) }
}))
#let data(sides, two-way, ..cells) = block(width: 100%, breakable: cells.pos().len() > 20 * sides.len(), {
  let (count, cells) = (sides.len(), cells.pos())
  let body = table(
    columns: count, align: sides.map(side => side + horizon), stroke: none, inset: (x: 0.65em, y: 0.45em),
    table.header(table.hline(stroke: 0.8pt), ..cells.slice(0, count), table.hline(stroke: 0.4pt)),
    ..if two-way { (table.vline(x: 1, stroke: 0.4pt),) }, ..cells.slice(count), table.hline(stroke: 0.8pt),
  )
  align(center, if count > 6 { fitted(body) } else { body })
})

#set document(title: {{ sheet.title|string }})
#set text(font: "Libertinus Serif", size: {% if large %}18pt{% else %}11pt{% endif %})
#set par(leading: 0.65em, spacing: 1em)
#set list(indent: 0.6em)
#set enum(indent: 0.6em)
#show heading.where(level: 1): it => block(above: 0pt, text(1.25em, it.body))
#show heading.where(level: 2): set text(0.96em)
#show heading.where(level: 3): set text(0.95em)
#set page(
  paper: "{% if paper == 'letter' %}us-letter{% else %}a4{% endif %}",
  margin: (x: 2cm, top: {% if large %}3.2cm{% else %}2.6cm{% endif %}, bottom: 2.1cm),
  header: block(stroke: (bottom: hairline), inset: (bottom: 0.55em), grid(
    columns: (1fr, auto), column-gutter: 1.5em, align: bottom,
    [{% block who %}{% if sheet.name or sheet.student %}#strong(box[{{ sheet.name }}]) #h(0.5em) #small[{{ sheet.student }}]{% endif %}{% endblock %}],
    [{% block stamp %}{% endblock %}{% if sheet.version %} #h(0.8em) #strong[Version {{ sheet.version }}]{% endif %}],
  )),
  footer: small(grid(
    columns: (1fr, auto), column-gutter: 1.5em,
    [{{ sheet.title }}{% if sheet.code %} · Sheet {{ sheet.code }}{% endif %}],
    context [Page #counter(page).display() of #counter(page).final().first()],
  )),
)

#block(below: 1.4em, grid(
  columns: (1fr, auto), column-gutter: 1.5em, align: (left + bottom, right + bottom),
  [{% if sheet.course %}#block(below: 0.8em, text(fill: grey)[{{ sheet.course }}]){% endif %} #heading(level: 1)[{{ sheet.title }}]],
  [{% block summary %}{% if sheet.due %}Due {{ sheet.due }} \ {% endif %}{{ worth(sheet.points) }}{% endblock %}],
))

{% block preface %}{% endblock %}

{% for item in sheet.items %}
#block(sticky: true, above: 1.9em, grid(
  columns: (2.2em, 1fr, auto), align: bottom, text(1.15em, strong[{{ loop.index }}]),
  heading(level: 2)[{{ item.question.title }}], [{% block tag scoped %}{{ worth(item.points) }}{% endblock %}],
))
#block(inset: (left: 2.2em), width: 100%, sticky: {% if item.question.statement|length < (250 if large else 500) %}true{% else %}false{% endif %})[
{{ item.question.statement|md }}
]
{% for label, part, key, mark in item.parts(loop.index) %}
#block(breakable: {% if part.text|length + part.options|join|length + mark.typed|length + (key.shown|length if key else 0) > (400 if large else 1200) or (large and key) %}true{% else %}false{% endif %}, above: 1.2em, inset: (left: 2.2em), width: 100%)[
#h(-2.2em)#box(width: 2.2em, strong[{{ label }}]);{% if item.question.parts|length > 1 %}#small[({{ worth(part.points) }})] {% endif %}{{ part.text|md_inline }}

{% if part.options %}
#enum(numbering: n => strong(numbering("A", n)), body-indent: 0.8em, spacing: 0.8em, {% for option in part.options %}[{{ option|md_inline }}], {% endfor %})
{% endif %}

{% block answer scoped %}
{% if key %}
#panel(fill: luma(238))[#strong[Answer] #h(0.6em) {{ key.shown|md_inline }}]
{% endif %}
{% endblock %}
]
{% endfor %}
{% if item.solution and item.solution.working %}
#block(inset: (left: 2.2em), width: 100%, above: 1.3em)[
#heading(level: 3)[Working]
{{ item.solution.working|md }}
]
{% endif %}
{% endfor %}
