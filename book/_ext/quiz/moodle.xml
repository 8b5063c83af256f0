{# Moodle reads the text as HTML, so it is escaped twice: for HTML, and then for XML. #}
{% macro html(words) %}<text>{{ words | escape | replace("\n", "<br>" | safe) | forceescape }}</text>{% endmacro %}
{% macro numbers(ranges, fraction, feedback) %}
{% for range in ranges %}
    <answer fraction="{{ fraction }}">
      <text>{{ "{:f}".format(range.center.normalize()) }}</text>
      <tolerance>{{ "{:f}".format(range.tolerance.normalize()) }}</tolerance>
      <feedback format="html">{{ html(feedback) }}</feedback>
    </answer>
{% endfor %}
{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for _ in versions[0] %}
{% set number = "%02d" % loop.index %}
{% set items = versions | map(attribute=loop.index0) | list %}
  <question type="category">
    <category><text>$course$/Generalization quiz {{ seed }}/Question {{ number }}</text></category>
  </question>
{# Moodle shuffles choices itself, so it needs only one version of such a question. #}
{% for item in (items if items[0].variant else items[:1]) %}
{% set variant, question = item.variant, item.question %}
  <question type="{{ "numerical" if variant else "multichoice" }}">
    <name><text>Question {{ number }}, version {{ loop.index }} ({{ question.key }})</text></name>
    <generalfeedback format="html">{{ html((variant or question).solution ~ "\nTaught in “" ~ titles[item.lesson] ~ "”, under “" ~ question.section ~ "”.") }}</generalfeedback>
    <defaultgrade>1</defaultgrade>
{% if variant %}
{% set form = "no % sign" if variant.in_percent else "no unit or % sign (write a share as a decimal)" %}
    <questiontext format="html">{{ html(variant.prompt ~ "\nType a number with " ~ form ~ ". " ~ marking.ROUNDING_INSTRUCTION) }}</questiontext>
{# Moodle takes the first answer that matches. #}
{{ numbers(marking.get_accepted_ranges(variant), 100, "Right.") -}}
{% for slip, hint in variant.slips.items() %}
{{ numbers(marking.get_slip_ranges(variant, slip), 0, hint) -}}
{% endfor %}
    <answer fraction="0">
      <text>*</text>
      <tolerance>0</tolerance>
      <feedback format="html">{{ html(variant.hint) }}</feedback>
    </answer>
{% else %}
    <questiontext format="html">{{ html(question.prompt) }}</questiontext>
    <single>true</single>
    <shuffleanswers>1</shuffleanswers>
    <answernumbering>abc</answernumbering>
{% for text, reply in item.choices %}
    <answer fraction="{{ 100 if text in question.right else 0 }}" format="html">
      {{ html(text) }}
      <feedback format="html">{{ html(reply) }}</feedback>
    </answer>
{% endfor %}
{% endif %}
  </question>
{% endfor %}
{% endfor %}
</quiz>
