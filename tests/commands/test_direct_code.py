"""The built-in templates' code generator gives the same text as jinja's own."""

from types import SimpleNamespace

import jinja2
import pytest

from bindsmith.backends.direct_code import DirectCodeGenerator

VIEW = SimpleNamespace(table={"key": (1, 2)}, nothing=None, **{"class": "keyword"})
CONTEXT = {"view": VIEW, "sign": "%s"}
MACRO = "{% macro m(a, b=a ~ '!') %}{{ a }}{{ b }}{% endmacro %}"


def rendered(source, generator):
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined)
    environment.code_generator_class = generator
    return environment.from_string(source).render(CONTEXT)


@pytest.mark.parametrize(
    "source",
    [
        "100% {{ sign }} {{ '%d' ~ sign ~ 1 }} {{ '%' }}",
        "{% if sign %}100%{% endif %}",
        "{{ view.table['key'] }} {{ view.nothing }} {{ view['absent'] is defined }}",
        "{{ view.class }} {{ 1.real }} {{ (sign ~ 'a').upper() }}",
        "{{ 'a' if not sign }}{{ ('b' if sign) ~ ('c' if not sign) }}",
        "{{ sign.replace('s', view.table['key'].count(1) | string) }}",
        MACRO + "{{ m(1) }} {{ m(1, 2) }} {{ m(b=1, a=2) }} {{ m(*[3, 4]) }}",
        MACRO + "{% for n in [1] %}{% set k = n %}{{ m(k, b=2) }}{% endfor %}",
        "{% macro m() %}<{{ caller() }}>{% endmacro %}{% call m() %}a{% endcall %}",
        "{% macro m(class) %}{{ class }}{% endmacro %}{{ m(1) }}",
    ],
)
def test_the_text_is_the_same(source):
    expected = rendered(source, jinja2.compiler.CodeGenerator)
    assert rendered(source, DirectCodeGenerator) == expected


def test_an_unknown_attribute_is_an_error():
    with pytest.raises(AttributeError, match="absent"):
        rendered("a {{ view.absent }}", DirectCodeGenerator)
