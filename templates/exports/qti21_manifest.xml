<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ quiz.id }}_manifest" xmlns="http://www.imsglobal.org/xsd/imscp_v1p1">
<metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
<organizations/>
<resources>
{% for file, content in files.items() %}
{% set is_test = file == "test.xml" %}
<resource identifier="{{ file[:-4] }}" type="imsqti_{{ 'test' if is_test else 'item' }}_xmlv2p1" href="{{ file }}">
<file href="{{ file }}"/>
{% for name in pages.images_in(content.decode()) %}
<file href="images/{{ name }}"/>
{% endfor %}
{% for other in files if is_test and other != file %}
<dependency identifierref="{{ other[:-4] }}"/>
{% endfor %}
</resource>
{% endfor %}
</resources>
</manifest>
