<?xml version="1.0" encoding="UTF-8"?>
<assessmentTest xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ quiz.id }}" title="{{ assignment.title }}">
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"/>
<testPart identifier="part" navigationMode="nonlinear" submissionMode="simultaneous">
<itemSessionControl showFeedback="false" showSolution="false"/>
{% for group in quiz.groups %}
<assessmentSection identifier="{{ group.id }}" title="{{ group.title }}" visible="true">
<selection select="1"/>
{% if loop.first and assignment.instructions %}
<rubricBlock view="candidate">{{ assignment.instructions | md }}</rubricBlock>
{% endif %}
{% for item in group.items %}
<assessmentItemRef identifier="{{ item.id }}" href="{{ item.id }}.xml"/>
{% endfor %}
</assessmentSection>
{% endfor %}
</testPart>
<outcomeProcessing><setOutcomeValue identifier="SCORE"><sum><testVariables variableIdentifier="SCORE"/></sum></setOutcomeValue></outcomeProcessing>
</assessmentTest>
