<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz.id }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ assignment.title }}</title>
<description>{{ pages.html(assignment.instructions) }}</description>
{% if assignment.due %}
<lock_at>{{ utc(assignment.closes(assignment.due)) }}</lock_at>
{% endif %}
{% if assignment.opens %}
<unlock_at>{{ utc(assignment.opens) }}</unlock_at>
{% endif %}
{% if assignment.due %}
<due_at>{{ utc(assignment.due) }}</due_at>
{% endif %}
<shuffle_answers>false</shuffle_answers>
<scoring_policy>{{ "keep_highest" if assignment.score == "best" else "keep_latest" }}</scoring_policy>
<hide_results>always</hide_results>
<quiz_type>assignment</quiz_type>
<points_possible>{{ assignment.out_of | double }}</points_possible>
<show_correct_answers>false</show_correct_answers>
<allowed_attempts>{{ -1 if assignment.attempts == "unlimited" else assignment.attempts }}</allowed_attempts>
<available>false</available>
</quiz>
