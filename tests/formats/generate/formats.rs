//! Random formats. They draw on few literals, so that many are ambiguous or nearly so.

use fastrand::Rng;

const LITERALS: [&str; 24] = [
    ",", ",", ",", ":", "(", ")", "[", "]", "<", ">", "to", "to", "fast", "fast to", ", to", "[to", "", "", "-", "|",
    "1", "!", "#", "{",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    Defaulted,
    Flag,
    List,
}

/// Something that a format must hold.
pub struct Mention {
    pub text: String,
    pub presence: Presence,
    /// Whether it can stand in a `struct(..)`.
    pub has_key: bool,
}

pub fn random(mut mentions: Vec<Mention>, rng: &mut Rng) -> String {
    rng.shuffle(&mut mentions);
    let mut generator = Generator { mentions, rng };
    let mut format = String::new();
    while let Some(mention) = generator.mentions.pop() {
        format += &format!("{} {} ", generator.literals(), generator.element(mention));
    }
    format + &generator.literals()
}

struct Generator<'r> {
    /// Those that are not placed yet.
    mentions: Vec<Mention>,
    rng: &'r mut Rng,
}

impl Generator<'_> {
    fn literal(&mut self) -> String {
        format!("{:?}", self.rng.choice(LITERALS).unwrap())
    }

    fn literals(&mut self) -> String {
        match self.rng.u8(..12) {
            0..5 => String::new(),
            5 => "newline".into(),
            6 => format!("{} {}", self.literal(), self.literal()),
            _ => self.literal(),
        }
    }

    /// Now and then, takes another mention that `fits`.
    fn another(&mut self, fits: impl Fn(&Mention) -> bool) -> Option<Mention> {
        let position = self.mentions.iter().position(fits).filter(|_| self.rng.bool())?;
        Some(self.mentions.remove(position))
    }

    fn optional_element(&mut self) -> String {
        let mention = self.another(|other| other.presence != Presence::Required);
        mention.map(|mention| format!("{} {}", self.literals(), self.element(mention))).unwrap_or_default()
    }

    /// What a group prints if `anchor` is present.
    fn branch(&mut self, anchor: &Mention) -> String {
        let marked = format!("{}^", anchor.text);
        let shown = if anchor.presence == Presence::List { self.repeat(&marked) } else { marked };
        let lead = if self.rng.u8(..4) > 0 { self.literal() } else { String::new() };
        format!("{lead} {shown} {} {}", self.optional_element(), self.literals())
    }

    fn repeat(&mut self, list: &str) -> String {
        let beside = self.another(|other| other.presence == Presence::List).map(|other| other.text).unwrap_or_default();
        let end = if self.rng.bool() { ",*" } else { "*" };
        format!("({} {list} {} {beside}){end}", self.literals(), self.literals())
    }

    fn element(&mut self, mention: Mention) -> String {
        let is_plain = |mention: &Mention| mention.has_key && mention.text.starts_with('$');
        match (self.rng.u8(..10), mention.presence) {
            (0, _) if is_plain(&mention) => {
                let other = self.another(is_plain).map(|other| other.text).unwrap_or_default();
                format!("struct({}, {other})", mention.text)
            }
            (_, Presence::Required) | (0..3, _) => mention.text,
            (3 | 4, Presence::List) => self.repeat(&mention.text),
            (3..7, _) => format!("({})?", self.branch(&mention)),
            (7, _) => {
                let shared = self.another(|_| true).map(|shared| shared.text).unwrap_or_default();
                let untyped = shared.strip_prefix("typed(").and_then(|inner| inner.strip_suffix(')'));
                let again = untyped.filter(|_| self.rng.bool()).unwrap_or(&shared);
                let (first, lead) = (self.branch(&mention), self.literals());
                format!("({first} {shared}):({lead} {} {again})?", self.optional_element())
            }
            _ => {
                let first = self.branch(&mention);
                let other = self.another(|other| other.presence != Presence::Required);
                format!(
                    "oilist({first} {})",
                    other.map(|other| format!("| {}", self.branch(&other))).unwrap_or_default()
                )
            }
        }
    }
}
