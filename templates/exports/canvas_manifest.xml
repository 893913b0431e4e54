<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ quiz.id }}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations/>
<resources>
<resource identifier="{{ quiz.id }}" type="imsqti_xmlv1p2">
<file href="{{ quiz.id }}/{{ quiz.id }}.xml"/>
<dependency identifierref="{{ quiz.id }}_meta"/>
</resource>
<resource identifier="{{ quiz.id }}_meta" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ quiz.id }}/assessment_meta.xml">
<file href="{{ quiz.id }}/assessment_meta.xml"/>
</resource>
{% for name in pages.images %}
<resource identifier="{{ name[:-4] }}" type="webcontent" href="images/{{ name }}"><file href="images/{{ name }}"/></resource>
{% endfor %}
</resources>
</manifest>
