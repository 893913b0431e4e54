{% macro category(names) %}
<question type="category"><category><text>$course$/top{% for name in names %}/{{ name | trim("/ ") | truncate(240) | replace("/", "//") }}{% endfor %}</text></category></question>
{% endmacro %}
{% macro text(tag, html) %}
<{{ tag }} format="html"><text>{{ html }}</text>
{% for name, png in pages.images_in(html).items() %}
<file name="{{ name }}" path="/" encoding="base64">{{ png | base64 }}</file>
{% endfor %}
</{{ tag }}>
{% endmacro %}
