<?xml version="1.0" encoding="UTF-8"?>
{% from "exports/moodle_parts.xml" import category, text with context %}
<quiz>
{% for group in groups %}
{{ category([assignment.title, group.heading]) }}
{% for item in group.items %}
{% set marked = item.asked[0].form.fields %}
<question type="{{ 'cloze' if marked else 'essay' }}">
<name><text>{{ item.name }}</text></name>
{{ text("questiontext", cloze(item) if marked else pages.question(item)) }}
{{ text("generalfeedback", pages.solution(item)) }}
<penalty>0</penalty>
{% if not marked %}
<defaultgrade>{{ group.points | double }}</defaultgrade>
<responseformat>plain</responseformat>
<responserequired>1</responserequired>
<responsefieldlines>5</responsefieldlines>
<attachments>0</attachments>
{{ text("graderinfo", pages.solution(item)) }}
{% endif %}
</question>
{% endfor %}
{% endfor %}
</quiz>
