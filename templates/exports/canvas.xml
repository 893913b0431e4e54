<?xml version="1.0" encoding="UTF-8"?>
{% macro material(html) %}<material><mattext texttype="text/html">{{ html }}</mattext></material>{% endmacro %}
{% macro label(ident, text) %}<response_label ident="{{ ident }}"><material><mattext texttype="text/plain">{{ text }}</mattext></material></response_label>{% endmacro %}
{% macro fact(name, value) %}<qtimetadatafield><fieldlabel>{{ name }}</fieldlabel><fieldentry>{{ value }}</fieldentry></qtimetadatafield>{% endmacro %}
{% macro equal(value) %}<varequal respident="response1">{{ value }}</varequal>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz.id }}" title="{{ assignment.title }}">
<qtimetadata>{{ fact("cc_maxattempts", assignment.attempts) }}</qtimetadata>
<section ident="root_section">
{% for group in quiz.groups %}
<section ident="{{ quiz.id }}_{{ group.id }}" title="{{ group.title }}">
<selection_ordering><selection><selection_number>1</selection_number>
<selection_extension><points_per_item>{{ group.points | double }}</points_per_item></selection_extension>
</selection></selection_ordering>
{% for item in group.items %}
{% set fields = item.asked[0].form.fields %}
{% set field = fields[0] if fields else none %}
{% set type = question_type(item.asked[0].form) %}
{% set has_blanks = type in ("multiple_dropdowns_question", "fill_in_multiple_blanks_question") %}
{% set has_options = type in ("multiple_choice_question", "multiple_answers_question") %}
{% set mistakes = field.mistakes if has_options else {} %}
<item ident="{{ quiz.id }}_{{ item.id }}" title="{{ item.name }}">
<itemmetadata><qtimetadata>{{ fact("question_type", type) }}{{ fact("points_possible", group.points | double) }}</qtimetadata></itemmetadata>
<presentation>
{{ material("<div>" ~ pages.question(item, blanks) ~ "</div>") }}
{% if has_options %}
<response_lid ident="response1" rcardinality="{{ 'Multiple' if field.multiple else 'Single' }}"><render_choice>
{% for option in field.options %}
<response_label ident="{{ loop.index }}">{{ material(pages.html(option, true)) }}</response_label>
{% endfor %}
</render_choice></response_lid>
{% elif has_blanks %}
{% for field in fields %}
{% set number = loop.index %}
<response_lid ident="response_entry{{ number }}"><material><mattext>entry{{ number }}</mattext></material><render_choice>
{% for text in field.options | default(field.accepted) %}
{{ label(1000 * number + loop.index0, text) }}
{% endfor %}
</render_choice></response_lid>
{% endfor %}
{% else %}
<response_str ident="response1" rcardinality="Single"><render_fib{% if type == "numerical_question" %} fibtype="Decimal"{% endif %}><response_label ident="answer1"/></render_fib></response_str>
{% endif %}
</presentation>
<resprocessing>
<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{% if has_blanks %}
{% for field in fields %}
<respcondition continue="Yes"><conditionvar><varequal respident="response_entry{{ loop.index }}">{{ 1000 * loop.index + field.right | default(0) }}</varequal></conditionvar>
<setvar action="Add" varname="SCORE">{{ (100 / loop.length) | double }}</setvar></respcondition>
{% endfor %}
{% elif fields %}
{% for at in mistakes %}
<respcondition continue="Yes"><conditionvar>{{ equal(at + 1) }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ at + 1 }}_fb"/></respcondition>
{% endfor %}
<respcondition continue="Yes"><conditionvar>
{% if type == "numerical_question" %}
{% set range %}<vargte respident="response1">{{ field.low | digits }}</vargte><varlte respident="response1">{{ field.high | digits }}</varlte>{% endset %}
{# A value with a margin would be made symmetric, so only an exact key is written that way. #}
{% if field.low == field.high %}<or>{{ equal(field.key | digits) }}<and>{{ range }}</and></or>{% else %}{{ range }}{% endif %}
{% elif type == "short_answer_question" %}
{% for text in field.accepted %}{{ equal(text) }}{% endfor %}
{% elif field.multiple %}
<and>{% for _ in field.options %}{% if loop.index0 in field.right %}{{ equal(loop.index) }}{% else %}<not>{{ equal(loop.index) }}</not>{% endif %}{% endfor %}</and>
{% else %}
{{ equal(field.right | first + 1) }}
{% endif %}
</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{% endif %}
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
</resprocessing>
<itemfeedback ident="general_fb"><flow_mat>{{ material(pages.solution(item)) }}</flow_mat></itemfeedback>
{% for at in mistakes %}
<itemfeedback ident="{{ at + 1 }}_fb"><flow_mat>{{ material(mistakes[at] | forceescape | forceescape) }}</flow_mat></itemfeedback>
{% endfor %}
</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
