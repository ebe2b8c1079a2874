//! One report in the editions and formats that are asked for.

use pacproof_reporter::{Audience, Format, Report, TemplateError, Templates};
use rayon::prelude::*;

use super::files::Output;
use super::{Arguments, Kind, View};

pub(super) struct Rendering<'a> {
    report: &'a Report,
    templates: &'a Templates,
    pub arguments: &'a Arguments,
    /// Each with the stem of its files.
    editions: Vec<(Audience, String)>,
}

/// The files of one edition in one format, the main one first.
type Rendered = (usize, Kind, Vec<Output>);

impl<'a> Rendering<'a> {
    pub(super) fn of(
        report: &'a Report,
        name: &str,
        templates: &'a Templates,
        arguments: &'a Arguments,
    ) -> Self {
        let mut audience = Audience::default();
        audience.is_author = arguments.view == View::Author;
        let mut editions = vec![(audience, name.to_owned())];
        if arguments.handout {
            (audience.is_author, audience.is_handout) = (false, true);
            editions.push((audience, format!("{name}.handout")));
        }
        Rendering {
            report,
            templates,
            arguments,
            editions,
        }
    }

    /// The pages and decks in HTML.
    pub(super) fn pages(&self) -> Result<Vec<Output>, TemplateError> {
        Ok(pages_among(&self.render(|kind| {
            kind == Kind::Html || (kind == Kind::Slides && self.wants(kind))
        })?))
    }

    /// The pages, and the files to write. `on_pages` has the pages as soon as they are ready.
    pub(super) fn files(
        &self,
        needs_page: bool,
        on_pages: impl FnOnce(&[Output]) + Send,
    ) -> Result<(Vec<Output>, Vec<Output>), TemplateError> {
        let is_page = |kind| matches!(kind, Kind::Html | Kind::Slides);
        let in_html = || {
            let all = self.render(|kind| {
                is_page(kind) && (self.wants(kind) || (kind == Kind::Html && needs_page))
            })?;
            let pages = pages_among(&all);
            on_pages(&pages);
            Ok::<_, TemplateError>((all, pages))
        };
        let (in_html, others) = rayon::join(in_html, || {
            self.render(|kind| !is_page(kind) && self.wants(kind))
        });
        let (mut all, (in_html, pages)) = (others?, in_html?);
        all.extend(in_html.into_iter().filter(|it| self.wants(it.1)));
        all.sort_by_key(|(edition, kind, _)| (*edition, *kind));
        let mut files: Vec<Output> = Vec::new();
        for file in all.into_iter().flat_map(|it| it.2) {
            // Formats may share a picture.
            if files.iter().all(|it| it.path != file.path) {
                files.push(file);
            }
        }
        Ok((pages, files))
    }

    fn wants(&self, kind: Kind) -> bool {
        self.arguments.format.contains(&kind)
    }

    fn render(&self, is_wanted: impl Fn(Kind) -> bool) -> Result<Vec<Rendered>, TemplateError> {
        let kinds = [Kind::Md, Kind::Html, Kind::Slides, Kind::Tex]
            .into_iter()
            .filter(|it| is_wanted(*it));
        let jobs = (0..self.editions.len())
            .flat_map(|edition| kinds.clone().map(move |kind| (edition, kind)));
        let render = |(edition, kind): (usize, Kind)| {
            let ((audience, name), format) =
                (&self.editions[edition], format_of(kind, self.arguments));
            let files = self
                .report
                .render_for(*audience, format, name, self.templates)?;
            let files = files.into_iter().map(|it| Output {
                path: it.path,
                contents: it.contents,
            });
            Ok((edition, kind, files.collect()))
        };
        Vec::from_iter(jobs)
            .into_par_iter()
            .map(render)
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }
}

fn pages_among(all: &[Rendered]) -> Vec<Output> {
    all.iter().filter_map(|it| it.2.first()).cloned().collect()
}

pub(super) fn format_of(kind: Kind, arguments: &Arguments) -> Format {
    match kind {
        Kind::Md => Format::Markdown,
        Kind::Html | Kind::Pdf => Format::Html,
        Kind::Slides => Format::Slides,
        Kind::Tex if arguments.beamer => Format::Beamer,
        Kind::Tex => Format::Latex,
    }
}
