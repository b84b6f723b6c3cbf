//! Resolves a format against the fields of an op, type or attribute, and expands its shorthands.

use heck::ToLowerCamelCase;
use proc_macro2::Span;

use super::element::{Element, Group, Part};
use super::parse::{Argument, Node, Show};
use super::subject::{Rule, Shape, Subject, Use, is_empty_value};
use crate::errors::Errors;
use crate::names::{ascii, text, written};

#[derive(Default)]
pub struct Lowered {
    pub elements: Vec<Element>,
    /// Every mention that prints something, in order.
    pub uses: Vec<Use>,
    pub omitted: Vec<Use>,
    pub rules: Vec<Rule>,
    /// Whether a field with an error of its own was passed over.
    pub is_partial: bool,
}

pub fn lower(nodes: &[Node], subject: &mut dyn Subject, errors: &mut Errors) -> Lowered {
    let mut lowering =
        Lowering { names: subject.names(), subject, errors, lowered: Lowered::default(), direct: Vec::new() };
    let elements = lowering.sequence(nodes, Place::default());
    Lowered { elements, ..lowering.lowered }
}

/// Where in the format a node is.
#[derive(Clone, Copy, Default)]
struct Place {
    in_group: bool,
    in_repeat: bool,
    /// The field that the enclosing group knows to be present.
    anchor: Option<usize>,
}

struct Lowering<'a> {
    subject: &'a mut dyn Subject,
    names: Vec<String>,
    errors: &'a mut Errors,
    lowered: Lowered,
    /// The optional fields that the current branch prints without a group of their own.
    direct: Vec<usize>,
}

/// The arguments of the fields in `nodes`, outside nested optional groups, and whether each is marked `^`.
fn mentions<'n>(nodes: &'n [Node], is_marked: bool, found: &mut Vec<(&'n Argument, bool)>) {
    for node in nodes {
        match node {
            Node::Field(argument) => found.push((argument, is_marked)),
            Node::Custom(_, arguments) => {
                found.extend(arguments.iter().find(|argument| !argument.is_ref).map(|first| (first, is_marked)))
            }
            Node::Anchor(inner) => mentions(std::slice::from_ref(inner), true, found),
            Node::Indent(body) | Node::Repeat { body, .. } => mentions(body, false, found),
            _ => {}
        }
    }
}

impl Lowering<'_> {
    fn fields(&mut self, argument: &Argument) -> Vec<Use> {
        let (name, span) = (text(&argument.name), argument.name.span());
        let fields = match argument.is_all {
            true => self.subject.all(&name),
            false => self.names.iter().position(|known| *known == name).map(|field| vec![field]),
        };
        match &fields {
            None if argument.is_all => {
                self.errors.add(span, format!("this declaration has no `{name}`; name its fields, as in `$x`"))
            }
            None => self.errors.unknown("field", &argument.name, &self.names),
            Some(_) => {}
        }
        let (mistaken, fields): (Vec<usize>, Vec<usize>) =
            fields.into_iter().flatten().partition(|&field| self.subject.is_mistaken(field));
        self.lowered.is_partial |= !mistaken.is_empty();
        fields
            .into_iter()
            .map(|field| Use { field, show: argument.show, is_ref: argument.is_ref, oilist: None, span })
            .collect()
    }

    fn label(&self, field: usize) -> String {
        format!("`${}`", written(&self.names[field]))
    }

    fn record(&mut self, used: Use) {
        let clashes = |earlier: &Use| {
            earlier.field == used.field
                && (earlier.show == Show::Typed
                    || used.show == Show::Typed
                    || (earlier.show == Show::Type) == (used.show == Show::Type))
        };
        if self.lowered.uses.iter().any(clashes) {
            let what = if used.show == Show::Type { "the type of " } else { "" };
            self.errors
                .add(used.span, format!("{what}{} appears twice in the format; remove one", self.label(used.field)));
        }
        self.lowered.uses.push(used);
    }

    fn sequence(&mut self, nodes: &[Node], place: Place) -> Vec<Element> {
        let mut elements = Vec::new();
        for node in nodes {
            self.node(node, place, &mut elements);
        }
        elements
    }

    fn node(&mut self, node: &Node, place: Place, out: &mut Vec<Element>) {
        match node {
            Node::Text(text, span) => out.push(Element::Text(text.clone(), *span)),
            Node::Newline => out.push(Element::Newline),
            Node::Indent(body) => out.push(Element::Indent(self.sequence(body, place))),
            Node::Anchor(inner) => {
                let span = match &**inner {
                    Node::Field(Argument { name, .. }) if !place.in_group => Some(name.span()),
                    Node::Custom(path, _) if !place.in_group => Some(path.span()),
                    _ => None,
                };
                if let Some(span) = span {
                    self.errors.add(span, "`^` marks the anchor of an optional group; put this in `( .. )?`");
                }
                self.node(inner, place, out);
            }
            Node::Field(argument) => {
                if argument.is_ref {
                    self.errors
                        .add(argument.name.span(), "`ref(..)` only goes in the arguments of `custom<..>`; remove it");
                    return;
                }
                for (index, used) in self.fields(argument).into_iter().enumerate() {
                    self.field(used, place, index > 0, out);
                }
            }
            Node::Omit(arguments) => {
                let omitted: Vec<Use> = arguments.iter().flat_map(|argument| self.fields(argument)).collect();
                self.lowered.omitted.extend(omitted);
            }
            Node::Optional { span, .. }
            | Node::Repeat { span, .. }
            | Node::AnyOrder(_, span)
            | Node::Struct { span, .. }
            | Node::Dict(_, _, span)
                if place.in_repeat =>
            {
                self.errors.add(*span, "a repeat group holds only literals and lists; move this out")
            }
            Node::Custom(path, _) if place.in_repeat => self.errors.add(
                path.span(),
                "a repeat group holds only literals and lists; let the directive take the whole list",
            ),
            Node::Custom(path, arguments) => {
                let uses: Vec<Use> = arguments.iter().flat_map(|argument| self.fields(argument)).collect();
                if arguments.iter().any(|argument| !argument.is_all) && uses.is_empty() {
                    return;
                }
                for used in &uses {
                    if !used.is_ref {
                        self.record(*used);
                    } else if !self.lowered.uses.iter().any(|earlier| earlier.field == used.field) {
                        self.errors.add(
                            used.span,
                            format!("{} must come before the directive that takes it by `ref`", self.label(used.field)),
                        );
                    }
                }
                out.extend(self.errors.keep(self.subject.custom(path, &uses)).map(Element::Part));
            }
            Node::Dict(_, _, span) if place.in_group => {
                self.errors.add(*span, "`attr-dict` cannot be inside an optional group; move it out")
            }
            Node::Dict(prefix, always, span) => {
                out.extend(self.errors.keep(self.subject.dictionary(prefix, *always, *span)).map(Element::Part))
            }
            Node::Optional { body, otherwise, span } => {
                out.extend(self.group(body, otherwise, *span, false).map(Element::Optional))
            }
            Node::AnyOrder(clauses, span) => {
                let first = self.lowered.uses.len();
                let clauses = clauses.iter().filter_map(|clause| self.group(clause, &[], *span, true)).collect();
                self.lowered.uses[first..].iter_mut().for_each(|used| used.oilist = Some(first));
                out.push(Element::AnyOrder(clauses));
            }
            Node::Repeat { body, commas, span } => out.extend(self.repeat(body, *commas, *span, place)),
            Node::Struct { fields, assign, camel_case, span } => {
                let mut entries: Vec<(String, usize, Part)> = Vec::new();
                for used in fields.iter().flat_map(|argument| self.fields(argument)).collect::<Vec<_>>() {
                    self.record(used);
                    let (name, label) = (&self.names[used.field], self.label(used.field));
                    let key = self
                        .subject
                        .key(used.field)
                        .unwrap_or_else(|| ascii(&if *camel_case { name.to_lower_camel_case() } else { name.clone() }));
                    if entries.iter().any(|entry| entry.0 == key && entry.1 != used.field) {
                        self.errors.add(used.span, format!("the key `{key}` of {label} is taken; choose another"));
                    } else if !crate::names::is_identifier(&key) {
                        self.errors
                            .add(used.span, format!("the key `{key}` of {label} is not one word; choose another"));
                    }
                    entries.extend(self.errors.keep(self.subject.entry(used)).map(|part| (key, used.field, part)));
                }
                let is_filled =
                    entries.iter().any(|entry| matches!(self.subject.shape(entry.1), Shape::One | Shape::ListAttr));
                out.push(Element::Struct { assign: assign.clone(), entries, is_filled, span: *span });
            }
        }
    }

    /// `needs_comma` is for the later fields of `operands` and the like.
    fn field(&mut self, used: Use, place: Place, needs_comma: bool, out: &mut Vec<Element>) {
        let Use { field, span, .. } = used;
        let (shape, is_anchor, label) = (self.subject.shape(field), place.anchor == Some(field), self.label(field));
        self.record(used);
        let text = |text: &str| Element::Text(text.into(), span);
        let group =
            |body, label| Group { anchor: field, body, otherwise: Vec::new(), may_be_blank: false, label, span };
        let mut body: Vec<Element> = needs_comma.then(|| text(",")).into_iter().collect();
        if place.in_repeat && matches!(shape, Shape::One | Shape::Optional | Shape::Flag) {
            return self.errors.add(span, format!("{label} is not a list; move it out of the repeat group"));
        }
        if shape == Shape::Flag && used.show == Show::Itself && (is_anchor || self.subject.flags_are_keywords()) {
            let flag = Element::Part(self.subject.flag(field, span));
            return out.push(if is_anchor {
                flag
            } else {
                Element::Optional(group(vec![text(&ascii(&self.names[field])), flag], format!("the flag {label}")))
            });
        }
        let in_repeat = place.in_repeat || matches!(shape, Shape::List | Shape::Nested);
        let Some(part) = self.errors.keep(self.subject.part(used, in_repeat)).map(Element::Part) else { return };
        match shape {
            Shape::List | Shape::Nested if !place.in_repeat => {
                if shape == Shape::Nested {
                    body.extend([text("("), part, text(")")])
                } else {
                    body.push(part)
                }
                out.push(Element::Repeat {
                    group: group(body, format!("the list {label}")),
                    commas: !needs_comma,
                    is_filled: is_anchor,
                });
            }
            Shape::Optional if !place.in_group => {
                if let Some(Element::Text(keyword, _)) = out.last()
                    && crate::names::is_identifier(keyword.trim())
                    && self.subject.dangles(field)
                {
                    self.errors.add(
                        span,
                        format!(
                            "{label} may be absent, which would leave `{keyword}` alone; write `(\"{keyword}\" ${}^)?`",
                            written(&self.names[field])
                        ),
                    );
                }
                body.push(part);
                out.push(Element::Optional(group(body, format!("the optional {label}"))));
            }
            _ => {
                self.direct.extend((shape == Shape::Optional).then_some(field));
                out.extend(body.into_iter().chain([part]));
            }
        }
    }

    fn repeat(&mut self, body: &[Node], commas: bool, span: Span, place: Place) -> Option<Element> {
        let (before, errors) = (self.lowered.uses.len(), self.errors.count());
        let body = self.sequence(body, Place { in_repeat: true, ..place });
        let lists: Vec<usize> = self.lowered.uses[before..].iter().map(|used| used.field).collect();
        let Some(&anchor) = lists.first() else {
            if self.errors.count() == errors && !self.lowered.is_partial {
                self.errors.add(span, "a repeat group needs a list to repeat over, as in `($items),*`");
            }
            return None;
        };
        // A list is read into an empty one, so its absence cannot stand for any other default.
        for used in self.lowered.uses[before..].iter().filter(|_| place.in_group) {
            if self.subject.default(used.field).is_some_and(|default| !is_empty_value(default)) {
                let label = self.label(used.field);
                self.errors.add(
                    used.span,
                    format!("an empty {label} could not be told from its default; take it out of the optional group"),
                );
            }
        }
        self.lowered
            .rules
            .extend(lists.iter().filter(|&&list| list != anchor).map(|&list| Rule::SameLength(anchor, list)));
        let is_filled = place
            .anchor
            .is_some_and(|anchor| lists.contains(&anchor) && self.subject.shape(anchor) != Shape::Defaulted);
        let group =
            Group { anchor, body, otherwise: Vec::new(), may_be_blank: false, label: "this repeat group".into(), span };
        Some(Element::Repeat { group, commas, is_filled })
    }

    /// The field that decides whether `body` is printed.
    fn anchor(&mut self, body: &[Node], span: Span, is_clause: bool) -> Option<Use> {
        let mut found = Vec::new();
        mentions(body, false, &mut found);
        let mut marked = found.iter().filter(|mention| mention.1).map(|mention| mention.0);
        let first = found.first().map(|mention| mention.0);
        let Some(anchor) = marked.next().or(first.filter(|_| is_clause)) else {
            let mend = match first.filter(|first| !first.is_all) {
                Some(first) => format!("mark the field that does with `^`, as in `${}^`", written(&text(&first.name))),
                None => "put a field in it that may be absent, such as a flag, and mark it with `^`".into(),
            };
            let noun = if is_clause { "a clause of this `oilist`" } else { "this group" };
            self.errors.add(span, format!("nothing decides whether {noun} is printed; {mend}"));
            return None;
        };
        if let Some(second) = marked.next() {
            self.errors.add(second.name.span(), "a group has one anchor; remove this `^`");
        }
        // The body reports an unknown field.
        let reported = std::mem::take(self.errors);
        let fields = self.fields(anchor);
        *self.errors = reported;
        if fields.len() > 1 {
            self.errors.add(anchor.name.span(), "an anchor is one field; name it");
        }
        fields.first().copied()
    }

    /// Lowers one branch, and gives its mentions and the optional fields that it always prints.
    fn branch(&mut self, nodes: &[Node], anchor: Option<usize>) -> (Vec<Element>, Vec<Use>, Vec<usize>) {
        let (before, outer) = (self.lowered.uses.len(), std::mem::take(&mut self.direct));
        let elements = self.sequence(nodes, Place { in_group: true, in_repeat: false, anchor });
        (elements, self.lowered.uses.split_off(before), std::mem::replace(&mut self.direct, outer))
    }

    fn group(&mut self, body: &[Node], otherwise: &[Node], span: Span, is_clause: bool) -> Option<Group> {
        let anchor = self.anchor(body, span, is_clause);
        let mut in_second = Vec::new();
        mentions(otherwise, false, &mut in_second);
        for (argument, _) in in_second.into_iter().filter(|mention| mention.1 && anchor.is_some()) {
            self.errors.add(argument.name.span(), "a group has one anchor, in its first branch; remove this `^`");
        }
        let (body, in_body, always_in_body) = self.branch(body, anchor.map(|anchor| anchor.field));
        let (otherwise, in_otherwise, always_in_otherwise) = self.branch(otherwise, None);
        let same = |a: &Use, b: &Use| a.field == b.field && (a.show == Show::Type) == (b.show == Show::Type);
        // A type is only known if both branches print it.
        let is_bare_otherwise =
            |used: &Use| in_otherwise.iter().any(|other| same(used, other) && other.show == Show::Itself);
        self.lowered.uses.extend(in_body.iter().map(|used| match used.show {
            Show::Typed if is_bare_otherwise(used) => Use { show: Show::Itself, ..*used },
            _ => *used,
        }));
        self.lowered.uses.extend(in_otherwise.iter().filter(|used| !in_body.iter().any(|other| same(used, other))));
        let Use { field: anchor, span: anchor_span, .. } = anchor?;
        let is_required =
            |shape, field| shape == Shape::One || (shape == Shape::ListAttr && !self.subject.is_listed(field));
        let shape = self.subject.shape(anchor);
        if is_required(shape, anchor) {
            self.errors.add(anchor_span, format!("{} is always there, so it cannot decide whether a group is printed; make it optional or drop the group", self.label(anchor)));
            return None;
        }
        for used in
            in_otherwise.iter().filter(|used| used.field == anchor && !in_body.iter().any(|other| same(used, other)))
        {
            let label = self.label(anchor);
            self.errors
                .add(used.span, format!("{label} is absent whenever this branch is printed; move it to the first"));
        }
        for (uses, others, always, taken) in
            [(&in_body, &in_otherwise, always_in_body, true), (&in_otherwise, &in_body, always_in_otherwise, false)]
        {
            for used in uses.iter().filter(|used| used.field != anchor && !others.iter().any(|other| same(used, other)))
            {
                let rule = Rule::Implies((used.field, true), (anchor, taken));
                let is_reported = self
                    .lowered
                    .rules
                    .iter()
                    .any(|rule| matches!(rule, Rule::Implies((field, _), _) if *field == used.field));
                if is_required(self.subject.shape(used.field), used.field) && !is_reported {
                    self.errors.add(
                        used.span,
                        format!(
                            "{} is always there, but this group is not always printed; move it out",
                            self.label(used.field)
                        ),
                    );
                }
                self.lowered.rules.push(rule);
            }
            self.lowered.rules.extend(
                always
                    .into_iter()
                    .filter(|&field| field != anchor || !taken)
                    .map(|field| Rule::Implies((anchor, taken), (field, true))),
            );
        }
        let label = format!("the {} of {}", if is_clause { "clause" } else { "optional group" }, self.label(anchor));
        Some(Group {
            anchor,
            body,
            otherwise,
            may_be_blank: self.subject.default(anchor).is_some_and(is_empty_value),
            label,
            span: if is_clause { anchor_span } else { span },
        })
    }
}
