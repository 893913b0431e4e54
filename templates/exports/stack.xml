<?xml version="1.0" encoding="UTF-8"?>
{% from "exports/moodle_parts.xml" import category, text with context %}
{% macro inputs(part) %}<p>[[input:ans1]]</p><div>[[validation:ans1]]</div>{% endmacro %}
<quiz>
{% for group in groups %}
{{ category([assignment.title ~ " (STACK)", group.heading]) }}
{% for item in group.items %}
{% set check = checks(item.asked[0]) %}
{% set answers = [(check.key, "")] + check.mistakes | list %}
<question type="stack">
<name><text>{{ item.name }}</text></name>
{{ text("questiontext", pages.question(item, inputs)) }}
{{ text("generalfeedback", pages.solution(item)) }}
<defaultgrade>{{ group.points | double }}</defaultgrade>
<penalty>0</penalty>
<stackversion><text>2026010500</text></stackversion>
<questionvariables><text>
{% for formula, _ in answers %}
exgen_formula{{ loop.index0 }}: {{ formula }};
{% endfor %}
exgen_names: [{{ check.variables | join(", ") }}];
exgen_points: {{ check.points }};
exgen_value(exgen_f, exgen_p) := bfloat(ev(subst(map("=", exgen_names, exgen_p), exgen_f), lg=logbasesimp, nouns, simp));
exgen_close(exgen_a, exgen_b) := numberp(exgen_a) and numberp(exgen_b) and is(abs(exgen_a-exgen_b) &lt;= (if is(equal(exgen_b, 0)) then 10^-15 else abs(exgen_b)*10^-10));
exgen_agree(exgen_f, exgen_g) := block([exgen_ok: true], for exgen_p in exgen_points while exgen_ok do exgen_ok: is(errcatch(exgen_close(exgen_value(exgen_f, exgen_p), exgen_value(exgen_g, exgen_p))) = [true]), exgen_ok);
exgen_exact(exgen_f) := scanmap(lambda([exgen_x], if floatnump(exgen_x) then ratdisrep(rat(exgen_x)) else exgen_x), exgen_f);
</text></questionvariables>
<specificfeedback format="html"><text>[[feedback:prt1]]</text></specificfeedback>
<questionnote format="html"><text>{{ item.id }}</text></questionnote>
<questionsimplify>0</questionsimplify>
<complexno>{{ "symj" if "i" in check.variables else "symi" }}</complexno>
<prtcorrect format="html"><text>Correct.</text></prtcorrect>
<prtpartiallycorrect format="html"><text></text></prtpartiallycorrect>
<prtincorrect format="html"><text>Incorrect.</text></prtincorrect>
<input>
<name>ans1</name><type>algebraic</type><tans>exgen_formula0</tans><boxsize>40</boxsize>
<insertstars>{{ 7 if check.single_letters else 6 }}</insertstars>
<forbidwords>{{ check.forbidden }}</forbidwords><allowwords>{{ check.variables | join(",") }}</allowwords>
{# The check of an answer's type runs STACK's own test of equivalence, which fails on some sound formulas. #}
<forbidfloat>0</forbidfloat><checkanswertype>0</checkanswertype><mustverify>1</mustverify><showvalidation>1</showvalidation>
<options>checkvars:1</options>
</input>
<prt>
<name>prt1</name><value>1</value><autosimplify>0</autosimplify>
<feedbackvariables><text>simp: true; exgen_given: exgen_exact(if not(atom(ans1)) and op(ans1) = "=" then rhs(ans1) else ans1);
{% for _ in answers %}
exgen_same{{ loop.index0 }}: exgen_agree(exgen_given, exgen_exact(exgen_formula{{ loop.index0 }}));
{% endfor %}
</text></feedbackvariables>
{% for _, feedback in answers %}
<node>
<name>{{ loop.index0 }}</name><answertest>AlgEquiv</answertest><sans>exgen_same{{ loop.index0 }}</sans><tans>true</tans><quiet>1</quiet>
<truescoremode>=</truescoremode><truescore>{{ 1 if loop.first else 0 }}</truescore><truenextnode>-1</truenextnode>
<trueanswernote>{{ "right" if loop.first else "mistake-" ~ loop.index0 }}</trueanswernote>
<truefeedback format="html"><text>{{ feedback | plain | forceescape }}</text></truefeedback>
<falsescoremode>=</falsescoremode><falsescore>0</falsescore><falsenextnode>{{ -1 if loop.last else loop.index }}</falsenextnode>
<falseanswernote>not-{{ loop.index0 }}</falseanswernote>
<falsefeedback format="html"><text></text></falsefeedback>
</node>
{% endfor %}
</prt>
<qtest>
<testcase>1</testcase><description>The key</description>
<testinput><name>ans1</name><value>exgen_formula0</value></testinput>
<expected><name>prt1</name><expectedscore>1</expectedscore><expectedpenalty>0</expectedpenalty><expectedanswernote>right</expectedanswernote></expected>
</qtest>
</question>
{% endfor %}
{% endfor %}
</quiz>
