//! From the roles of names to declarations.

use pacproof_formula::latex::Printer;

use super::usage::{Role, Space, Usage};

type Entries = Vec<(String, String)>;

/// A declared name in a formula that may be LaTeX.
fn spelt(name: &str) -> String {
    Printer::default().name(name)
}

impl Usage {
    /// The author's name for a space, or else one made from the letter of its points.
    fn space_name(&self, space: Space) -> String {
        let root = self.root(space);
        let authors = self
            .roles
            .iter()
            .find(|(_, role)| matches!(role, Role::Space(it) if self.root(*it) == root));
        let letter_of = |wanted: Space| {
            let point = self.roles.iter().find(|(name, role)| {
                name.len() == 1 && matches!(role, Role::Point(it) if self.root(*it) == wanted)
            });
            point.map_or(r"\Omega".to_owned(), |(name, _)| {
                format!(r"\mathcal{{{}}}", name.to_uppercase())
            })
        };
        authors.map(|(name, _)| spelt(name)).unwrap_or_else(|| {
            let letter = letter_of(root);
            let earlier = self
                .spaces()
                .into_iter()
                .filter(|other| *other < root && letter_of(*other) == letter)
                .count();
            let is_taken = self.roles.keys().any(|name| spelt(name) == letter);
            if earlier > 0 || is_taken {
                format!("{letter}_{{{}}}", earlier + 1)
            } else {
                letter
            }
        })
    }

    /// The spaces that some name has.
    fn spaces(&self) -> Vec<Space> {
        let mut spaces: Vec<Space> = self
            .roles
            .values()
            .filter_map(Role::space)
            .map(|space| self.root(space))
            .collect();
        spaces.sort();
        spaces.dedup();
        spaces
    }

    fn set_of(&self, point: &str) -> String {
        match self.roles.get(point) {
            Some(Role::Sample(space, size, _)) => {
                format!("{}^{{{}}}", self.space_name(*space), spelt(size))
            }
            Some(Role::Point(space) | Role::Distribution(space)) => self.space_name(*space),
            _ => "real".into(),
        }
    }

    pub(super) fn type_of(&self, name: &str) -> String {
        match self.roles.get(name).unwrap_or(&Role::Number) {
            Role::Space(_) => "space".into(),
            Role::Point(_) => format!("element of {}", self.set_of(name)),
            Role::Sample(..) => self.set_of(name),
            Role::Distribution(space) => format!("distribution on {}", self.space_name(*space)),
            Role::Conditional(given, space) => {
                format!(
                    "{} -> distribution on {}",
                    self.set_of(given),
                    self.space_name(*space)
                )
            }
            Role::Table(points) => {
                format!(
                    "{} -> real",
                    points
                        .iter()
                        .map(|it| self.set_of(it))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            Role::RandomVariable(space) => format!("{} -> real", self.space_name(*space)),
            Role::Function => "function on real".into(),
            Role::Probability => "real in (0, 1)".into(),
            Role::Count | Role::Size(_) => "int in [1, inf)".into(),
            Role::Number => match name {
                "delta" | "p" | "q" => "real in (0, 1)",
                "m" | "n" | "N" => "int in [1, inf)",
                "lambda" | "epsilon" | "varepsilon" | "sigma" | "eta" | "gamma" | "beta" => {
                    "real in (0, inf)"
                }
                _ => "real",
            }
            .into(),
        }
    }

    pub(super) fn draw_of(&self, name: &str) -> Option<String> {
        let Some(Role::Sample(_, size, Some(law))) = self.roles.get(name) else {
            return None;
        };
        Some(format!(
            r"{} \sim {}^{{{}}}",
            spelt(name),
            spelt(law),
            spelt(size)
        ))
    }

    /// `let` and `define`. Points and samples are left to each claim, as most are bound.
    pub(super) fn shared(&self) -> (Entries, Entries) {
        let mut variables: Vec<_> = self
            .spaces()
            .into_iter()
            .map(|space| (self.space_name(space), "space".to_owned()))
            .collect();
        let mut definitions = Vec::new();
        let mut roles: Vec<_> = self
            .roles
            .iter()
            .filter(|(name, _)| !self.bound.contains(*name))
            .collect();
        roles.sort_by_key(|(_, role)| !matches!(role, Role::Count));
        for (name, role) in roles {
            match role {
                Role::Space(space) if self.space_name(*space) != spelt(name) => {
                    definitions.push((name.clone(), self.space_name(*space)))
                }
                Role::Size(space) => definitions.push((
                    name.clone(),
                    format!(r"\lvert {} \rvert", self.space_name(*space)),
                )),
                Role::Space(_) | Role::Point(_) | Role::Sample(..) => {}
                _ => variables.push((
                    if name.contains(['_', '\\']) {
                        name.clone()
                    } else {
                        spelt(name)
                    },
                    self.type_of(name),
                )),
            }
        }
        let is_sized = |role: &Role| matches!(role, Role::Sample(_, size, _) if size == "m");
        if self.roles.values().any(is_sized) && !self.roles.contains_key("m") {
            variables.push(("m".into(), self.type_of("m")));
        }
        (variables, definitions)
    }
}
