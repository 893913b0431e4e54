<?xml version="1.0" encoding="UTF-8"?>
{% macro value(type, text) %}<baseValue baseType="{{ type }}">{{ text }}</baseValue>{% endmacro %}
{% macro within(id, box) %}<and><gte><variable identifier="{{ id }}"/>{{ value("float", box.low | digits) }}</gte><lte><variable identifier="{{ id }}"/>{{ value("float", box.high | digits) }}</lte></and>{% endmacro %}
{% macro among(id, texts) %}<or>{% for text in texts %}<stringMatch caseSensitive="false"><variable identifier="{{ id }}"/>{{ value("string", text) }}</stringMatch>{% endfor %}</or>{% endmacro %}
{% macro chosen(id, at) %}<match><variable identifier="{{ id }}"/>{{ value("identifier", id ~ "_" ~ at) }}</match>{% endmacro %}
{% macro add() %}<setOutcomeValue identifier="SCORE"><sum><variable identifier="SCORE"/>{{ caller() }}</sum></setOutcomeValue>{% endmacro %}
{% macro show(id) %}<setOutcomeValue identifier="FEEDBACK"><multiple><variable identifier="FEEDBACK"/>{{ value("identifier", id) }}</multiple></setOutcomeValue>{% endmacro %}
{% macro inputs(part) %}
{% for id, type, field, _ in responses[part] %}
{% set label %}{% if field.label %}{{ field.label | md_inline }}: {% endif %}{% endset %}
{% if type == "Options" %}
<choiceInteraction responseIdentifier="{{ id }}" shuffle="false" maxChoices="{{ 0 if field.multiple else 1 }}">
{% for option in field.options %}<simpleChoice identifier="{{ id }}_{{ loop.index0 }}">{{ option | md_inline }}</simpleChoice>{% endfor %}
</choiceInteraction>
{% elif type == "Menu" %}
<p>{{ label }}<inlineChoiceInteraction responseIdentifier="{{ id }}" shuffle="false">{% for option in field.options %}<inlineChoice identifier="{{ id }}_{{ loop.index0 }}">{{ option }}</inlineChoice>{% endfor %}</inlineChoiceInteraction></p>
{% else %}
<p>{{ label }}<textEntryInteraction responseIdentifier="{{ id }}" expectedLength="20"/></p>
{% endif %}
{% else %}
<extendedTextInteraction responseIdentifier="RESPONSE" expectedLines="5"/>
{% endfor %}
{% endmacro %}
{% set all = responses.values() | sum(start=[]) %}
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ quiz.id }}_{{ item.id }}" title="{{ item.name }}" adaptive="false" timeDependent="false">
{% for id, type, field, points in all %}
<responseDeclaration identifier="{{ id }}" cardinality="{{ 'multiple' if type == 'Options' and field.multiple else 'single' }}" baseType="{{ {'Box': 'float', 'Words': 'string'}.get(type, 'identifier') }}">
<correctResponse>
{% if type == "Options" %}
{% for at in field.right | sort %}<value>{{ id }}_{{ at }}</value>{% endfor %}
{% else %}
<value>{{ field.key | digits if type == "Box" else field.accepted[0] if type == "Words" else id ~ "_" ~ field.right }}</value>
{% endif %}
</correctResponse>
{% if type == "Options" %}
<mapping lowerBound="0" upperBound="{{ points | double }}" defaultValue="0">
{% for share in field.shares %}<mapEntry mapKey="{{ id }}_{{ loop.index0 }}" mappedValue="{{ (share * points) | double }}"/>{% endfor %}
</mapping>
{% endif %}
</responseDeclaration>
{% else %}
<responseDeclaration identifier="RESPONSE" cardinality="single" baseType="string"><correctResponse><value>{{ item.asked[0].key.typed }}</value></correctResponse></responseDeclaration>
{% endfor %}
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"{% if group.points %} normalMaximum="{{ group.points | double }}"{% endif %}><defaultValue><value>0</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="MAXSCORE" cardinality="single" baseType="float"><defaultValue><value>{{ group.points | double }}</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="FEEDBACK" cardinality="multiple" baseType="identifier"/>
<itemBody><div>{{ pages.question(item, inputs) | safe }}</div></itemBody>
<responseProcessing>
<setOutcomeValue identifier="FEEDBACK"><multiple>{{ value("identifier", "SOLUTION") }}</multiple></setOutcomeValue>
{% if all %}
<setOutcomeValue identifier="SCORE">{{ value("float", 0) }}</setOutcomeValue>
{% endif %}
{% for id, type, field, points in all %}
<responseCondition>
{% if type == "Options" %}
<responseIf><not><isNull><variable identifier="{{ id }}"/></isNull></not>{% call add() %}<mapResponse identifier="{{ id }}"/>{% endcall %}</responseIf>
{% for at in field.mistakes %}
</responseCondition><responseCondition><responseIf>{{ chosen(id, at) }}{{ show(id ~ "_MISTAKE" ~ loop.index) }}</responseIf>
{% endfor %}
{% else %}
{# Engines mishandle `equal` with a tolerance, so a range is written with its two ends. #}
<responseIf>{{ within(id, field) if type == "Box" else among(id, field.accepted) if type == "Words" else chosen(id, field.right) }}{% call add() %}{{ value("float", points | double) }}{% endcall %}</responseIf>
{% for wrong, _ in field.mistakes | default([]) %}
<responseElseIf>{{ within(id, wrong) if type == "Box" else among(id, wrong) }}{{ show(id ~ "_MISTAKE" ~ loop.index) }}</responseElseIf>
{% endfor %}
{% endif %}
</responseCondition>
{% endfor %}
</responseProcessing>
{% for id, type, field, _ in all %}
{% for _, feedback in (field.mistakes.items() if type == "Options" else field.mistakes | default([])) %}
<modalFeedback outcomeIdentifier="FEEDBACK" identifier="{{ id }}_MISTAKE{{ loop.index }}" showHide="show">{{ feedback }}</modalFeedback>
{% endfor %}
{% endfor %}
<modalFeedback outcomeIdentifier="FEEDBACK" identifier="SOLUTION" showHide="show">{{ pages.solution(item) | safe }}</modalFeedback>
</assessmentItem>
