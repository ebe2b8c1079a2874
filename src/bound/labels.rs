//! The true class of each example.

use std::path::Path;

use pacproof_input::{Content, LABEL_COLUMNS, Label, Matrix, TableError};

use super::{Failure, files};

/// The true classes, from a file with one row or one column of them.
pub(super) struct Listed {
    labels: Vec<Label>,
    /// Empty unless the file names its rows.
    row_names: Vec<String>,
    is_header_doubtful: bool,
}

impl Listed {
    pub(super) fn read(path: &Path) -> Result<Self, Failure> {
        files::read(path, LABEL_COLUMNS, |source| {
            let matrix = Matrix::new(source, Content::Labels, None)?;
            let (width, column) = (matrix.width(), matrix.column(LABEL_COLUMNS)?);
            let (mut labels, mut row_names) = (Vec::new(), Vec::new());
            let is_header_doubtful = matrix.is_header_doubtful();
            matrix
                .with_likelier_header()
                .for_each_row_of_labels(|name, row| {
                    if column.is_none() && width > 1 && !labels.is_empty() {
                        return Err(TableError::new(
                            "expected one column of labels, or a column called `label`",
                        ));
                    }
                    labels.extend_from_slice(column.map_or(row, |column| &row[column..=column]));
                    row_names.extend(name.map(str::to_owned));
                    Ok(())
                })?;
            Ok(Self {
                labels,
                row_names,
                is_header_doubtful,
            })
        })
    }
}

/// A matrix with the true class of each row.
pub(super) struct Labelled<'a> {
    pub(super) matrix: Matrix<'a>,
    /// The matrix's own column of labels, which is never data.
    pub(super) column: Option<usize>,
    listed: Option<Listed>,
}

/// The cells of one row, apart from its label, with their columns.
pub(super) type Cells<'a, 'b> = &'b mut dyn Iterator<Item = (usize, &'a Label)>;

impl<'a> Labelled<'a> {
    pub(super) fn new(
        matrix: Matrix<'a>,
        listed: Option<Listed>,
        trusts_columns: bool,
    ) -> Result<Self, Failure> {
        let column = matrix.column(LABEL_COLUMNS)?;
        if column.is_none() && listed.is_none() {
            return Err(Failure::NoLabels);
        }
        if matrix.width() == usize::from(column.is_some()) {
            return Err(Failure::OnlyLabels);
        }
        if !trusts_columns {
            matrix.require_data(column)?;
        }
        Ok(Self {
            matrix,
            column,
            listed,
        })
    }

    /// The header's name for each column of data.
    pub(super) fn names(&self) -> Option<Vec<String>> {
        let names = without(self.matrix.names()?, self.column);
        Some(names.map(|(_, name)| name.clone()).collect())
    }

    /// The number of columns of data.
    pub(super) fn width(&self) -> usize {
        self.matrix.width() - usize::from(self.column.is_some())
    }

    pub(super) fn for_each_example(
        self,
        mut visit: impl FnMut(Option<&str>, Cells, &Label) -> Result<(), TableError> + Send,
    ) -> Result<(), Failure> {
        let Self {
            mut matrix,
            column,
            listed,
        } = self;
        let Some(listed) = listed else {
            let place = column.ok_or(Failure::NoLabels)?;
            return Ok(matrix.for_each_row_of_labels(|name, row| {
                visit(name, &mut without(row, column), &row[place])
            })?);
        };
        // The number of rows in one file settles a doubt about the other's header.
        let is_header_doubtful = matrix.is_header_doubtful();
        if !listed.is_header_doubtful {
            matrix = matrix.with_likelier_header();
        }
        let (mut rows, mut row_names) = (0, Vec::new());
        matrix.for_each_row_of_labels(|name, row| {
            rows += 1;
            row_names.extend(name.filter(|_| !listed.row_names.is_empty()).map(str::to_owned));
            match (listed.labels.get(rows - 1), column) {
                (Some(label), Some(column)) if row[column] != *label => Err(TableError::new(format!(
                    "this column is named like true classes, but --labels has {label} here; rename or remove it"
                ))
                .in_column(column)),
                (Some(label), _) => visit(name, &mut without(row, column), label),
                (None, _) => Ok(()),
            }
        })?;
        let labels = listed.labels.len();
        let hint = match (
            rows.abs_diff(labels),
            is_header_doubtful,
            listed.is_header_doubtful,
        ) {
            (0, ..) => return check_order(&row_names, &listed.row_names, "among the labels"),
            (1, true, _) => {
                "; say whether its first row is a header, with `--header yes` or `--header no`"
            }
            (1, _, true) => {
                "; their first row may be a class or a header from pandas, so head them `label`"
            }
            _ => "",
        };
        Err(Failure::LabelCount { rows, labels, hint })
    }
}

/// Requires that two files list their examples in one order, as far as their names tell. Rows that
/// one file merely counts may have other names in the other, but not the same numbers shuffled.
pub(super) fn check_order(
    own: &[String],
    listed: &[String],
    other: &'static str,
) -> Result<(), Failure> {
    let Some(row) = own
        .iter()
        .zip(listed)
        .position(|(own, listed)| own != listed)
    else {
        return Ok(());
    };
    let is_counting = |names: &[String]| {
        (0..=1).any(|first: usize| {
            names
                .iter()
                .zip(first..)
                .all(|(name, number)| name.parse() == Ok(number))
        })
    };
    let [own_set, listed_set] = [own, listed].map(std::collections::HashSet::<&String>::from_iter);
    if (is_counting(own) || is_counting(listed)) && own_set != listed_set {
        return Ok(());
    }
    Err(Failure::RowNames(
        row + 1,
        own[row].clone(),
        listed[row].clone(),
        other,
    ))
}

/// What a message calls a column of data.
pub(super) fn column_name(names: Option<&[String]>, index: usize) -> String {
    names.map_or_else(
        || format!("number {}", index + 1),
        |names| format!("{:?}", names[index]),
    )
}

fn without<Item>(row: &[Item], column: Option<usize>) -> impl Iterator<Item = (usize, &Item)> {
    row.iter()
        .enumerate()
        .filter(move |&(index, _)| Some(index) != column)
}

/// The first few distinct classes among many, which show whether there are just two.
#[derive(Default)]
pub(super) struct Classes(pub(super) Vec<Label>);

impl Classes {
    pub(super) fn note(&mut self, label: &Label) {
        if self.0.len() < 3 && !self.0.contains(label) {
            self.0.push(label.clone());
        }
    }
}
