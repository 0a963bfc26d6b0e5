"""Plays QTI items by their own response processing. It knows nothing of how they were written."""

import io
import math
import zipfile
from fractions import Fraction

from lxml import etree, html


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name) for name in archive.namelist()}


def bare(data):
    """The document without its namespaces."""
    root = etree.fromstring(data)
    for element in root.iter():
        element.tag = etree.QName(element).localname
    etree.cleanup_namespaces(root)
    return root


class Item12:
    def __init__(self, item):
        self.item = item
        facts = {field[0].text: field[1].text for field in item.iter("qtimetadatafield")}
        self.type = facts["question_type"].removesuffix("_question")
        self.marks = Fraction(item.getparent().findtext("selection_ordering//points_per_item"))
        self.source = item.findtext("presentation/material/mattext")
        self.text = html.fromstring(self.source).text_content()
        self.responses = item.xpath("presentation/response_str | presentation/response_lid")
        self.comments = {one.get("ident"): one.findtext(".//mattext") for one in item.findall("itemfeedback")}

    def _given(self, response, entry):
        entries = entry if isinstance(entry, list) else [entry]
        if response.tag == "response_str":
            return entries
        labels = {one.findtext(".//mattext").lower(): one.get("ident") for one in response.iter("response_label")}
        return [labels[one.lower()] for one in entries if one.lower() in labels]

    def _holds(self, test, given):
        if test.tag in ("conditionvar", "and", "or", "not"):
            inner = [self._holds(one, given) for one in test]
            return any(inner) if test.tag == "or" else all(inner) != (test.tag == "not")
        if test.tag == "other":
            return True
        values = given[test.get("respident")]
        if self.type == "numerical":
            gaps = [Fraction(value) - Fraction(test.text) for value in values if value]
            return any({"varequal": gap == 0, "vargte": gap >= 0, "varlte": gap <= 0}[test.tag] for gap in gaps)
        assert test.tag == "varequal"
        return test.text.lower() in map(str.lower, values)

    def play(self, entries):
        """The marks and the feedback's text. An entry is what is typed or chosen, or a list of ticks."""
        given = {one.get("ident"): self._given(one, entry) for one, entry in zip(self.responses, entries, strict=True)}
        score, shown = 0, ""
        for condition in self.item.iter("respcondition"):
            if self._holds(condition[0], given):
                for change in condition.findall("setvar"):
                    score = {"Set": 0, "Add": score}[change.get("action")] + Fraction(change.text)
                for link in condition.findall("displayfeedback"):
                    shown += html.fromstring(self.comments[link.get("linkrefid")]).text_content()
                if condition.get("continue") == "No":
                    break
        return self.marks * score / 100, shown


class Item21:
    def __init__(self, item):
        self.item = item
        self.text = "".join(item.find("itemBody").itertext())
        self.responses = item.xpath("itemBody//*[@responseIdentifier]")
        self.declared = {one.get("identifier"): one for one in item.findall("responseDeclaration")}
        self.marks = Fraction(item.find("outcomeDeclaration[@identifier='SCORE']").get("normalMaximum"))

    def _given(self, interaction, entry):
        declared = self.declared[interaction.get("responseIdentifier")]
        if not entry:
            return None
        if declared.get("baseType") != "identifier":
            return {"float": float, "string": str}[declared.get("baseType")](entry)
        choices = {one.text: one.get("identifier") for one in interaction}
        return {choices[one] for one in entry} if declared.get("cardinality") == "multiple" else choices[entry]

    def _value(self, node, state):
        name = node.get("identifier")
        match node.tag, [self._value(child, state) for child in node]:
            case "baseValue", []:
                return {"float": float, "integer": int, "string": str, "identifier": str}[node.get("baseType")](
                    node.text
                )
            case "variable", []:
                return state[name]
            case "mapResponse", []:
                mapping = self.declared[name].find("mapping")
                worth = {one.get("mapKey"): float(one.get("mappedValue")) for one in mapping}
                return max(float(mapping.get("lowerBound")), sum(worth[one] for one in state[name] or ()))
            case "containerSize", [items]:
                return len(items or ())
            case "multiple", values:
                return set().union(*(one if isinstance(one, set) else {one} for one in values if one))
            case "or", values:
                return any(values)
            case _, values if None in values:
                return None
            case "and", values:
                return all(values)
            case "sum", values:
                return sum(values)
            case "product", values:
                return math.prod(values)
            case "divide", [a, b]:
                return a / b
            case "lte", [a, b]:
                return a <= b
            case "gte", [a, b]:
                return a >= b
            case "match", [a, b]:
                return a == b
            case "stringMatch", [a, b]:
                return a == b if node.get("caseSensitive") == "true" else a.lower() == b.lower()
            case "equal", [a, b]:
                absolute = node.get("toleranceMode") == "absolute"
                below, above = map(float, node.get("tolerance").split()) if absolute else (0, 0)
                return a - below <= b <= a + above
        raise AssertionError(f"unknown expression {node.tag}")

    def _run(self, rules, state):
        for rule in rules:
            if rule.tag == "setOutcomeValue":
                assert rule.get("identifier") in state
                state[rule.get("identifier")] = self._value(rule[0], state)
            else:
                ((test, *then),) = rule
                self._run(then if self._value(test, state) else [], state)

    def play(self, entries):
        pairs = zip(self.responses, entries, strict=True)
        state = {one.get("responseIdentifier"): self._given(one, entry) for one, entry in pairs}
        for outcome in self.item.findall("outcomeDeclaration"):
            default = outcome.findtext("defaultValue/value")
            state[outcome.get("identifier")] = default and float(default)
        self._run(self.item.find("responseProcessing"), state)
        feedback = self.item.findall("modalFeedback")
        shown = [one for one in feedback if one.get("identifier") in state[one.get("outcomeIdentifier")]]
        return state["SCORE"], "".join(text for one in shown for text in one.itertext())


def items_of(files):
    """By identifier, found from the manifest."""
    items = {}
    for resource in bare(files["imsmanifest.xml"]).iter("resource"):
        data = files[resource.find("file").get("href")]
        if resource.get("type") == "imsqti_xmlv1p2":
            items |= {item.get("ident"): Item12(item) for item in bare(data).iter("item")}
        elif resource.get("type") == "imsqti_item_xmlv2p1":
            items[resource.get("identifier")] = Item21(bare(data))
    return items
