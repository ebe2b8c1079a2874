//! NumPy's `.npy` format, for arrays of booleans, numbers and strings with one or two dimensions.

use std::io::{BufReader, Read};

use npyz::half::f16;
use npyz::{DType, Deserialize, NpyHeader, Order, TypeRead};

use crate::cells::MAX_COLUMNS;
use crate::number::DecimalMark;
use crate::{Label, Numbers, Problem, TableError, label};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: usize = 1 << 16;
/// Numbers with this many digits in all have a product below 2^64.
const MAX_HEADER_DIGITS: usize = 19;

/// Appends the element at the start of each `stride` bytes, or NaN for one that is not valid.
type Convert = Box<dyn Fn(&[u8], usize, &mut Vec<f64>) + Send>;

/// Writes out the element at the start of some bytes.
type WriteText = Box<dyn Fn(&[u8]) -> std::io::Result<String> + Send>;

pub(crate) struct Npy<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    pub(crate) width: usize,
    height: usize,
    order: Order,
    element_bytes: usize,
    /// `None` for strings.
    convert: Option<Convert>,
    /// For the elements that a float cannot always hold.
    write_text: Option<WriteText>,
    /// The data read so far: one row, or everything if it is stored by columns.
    bytes: Vec<u8>,
}

impl<'a> Npy<'a> {
    /// Reads the header, and enough data to show that the shape is honest.
    pub(crate) fn new(source: impl Read + Send + 'a) -> Result<Self, TableError> {
        let mut source =
            BufReader::with_capacity(1 << 16, Box::new(source) as Box<dyn Read + Send>);
        let header = read_header(&mut source)?;
        let (convert, write_text) = (converter(&header.dtype()), text_writer(&header.dtype()));
        let element_bytes = header
            .dtype()
            .num_bytes()
            .filter(|&bytes| bytes > 0 && (convert.is_some() || write_text.is_some()));
        let element_bytes = element_bytes.ok_or(Problem::ArrayOfObjects)?;
        let (height, width) = match *header.shape() {
            [] => (1, 1),
            [height] => (height, 1),
            [height, width] => (height, width),
            ref shape => return Err(Problem::Dimensions(shape.len()).into()),
        };
        if height == 0 || width == 0 {
            return Err(Problem::NoRows.into());
        }
        if width > MAX_COLUMNS as u64 {
            return Err(Problem::TooWide.into());
        }
        let (order, mut bytes) = (header.order(), Vec::new());
        let elements = if order == Order::Fortran {
            header.len()
        } else {
            width
        };
        read_exactly(
            &mut source,
            elements.saturating_mul(element_bytes as u64),
            &mut bytes,
        )?;
        let height = usize::try_from(height).map_err(|_| Problem::DamagedArray)?;
        Ok(Self {
            source,
            width: width as usize,
            height,
            order,
            element_bytes,
            convert,
            write_text,
            bytes,
        })
    }

    pub(crate) fn for_each_row(
        mut self,
        mut visit: impl FnMut(Numbers) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let (convert, element_bytes) = (
            self.convert.take().ok_or(Problem::ArrayOfWords)?,
            self.element_bytes,
        );
        let (mut flags, mut floats) = (Vec::new(), Vec::new());
        self.for_each_row_of_bytes(|bytes, stride| {
            if element_bytes == 1 && read_flags(bytes, stride, &mut flags) {
                return visit(Numbers::Flags(&flags));
            }
            floats.clear();
            convert(bytes, stride, &mut floats);
            visit(Numbers::Floats(&floats))
        })
    }

    pub(crate) fn for_each_row_of_labels(
        mut self,
        mut visit: impl FnMut(&[Label]) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let Some(write_text) = self.write_text.take() else {
            return self.for_each_row(|row| {
                visit(&label::placed(
                    row.to_vec().into_iter().map(Label::of_number),
                )?)
            });
        };
        let label = |bytes: &[u8]| Label::of_cell(write_text(bytes)?.trim(), DecimalMark::Point);
        self.for_each_row_of_bytes(|bytes, stride| {
            visit(&label::placed(bytes.chunks(stride).map(label))?)
        })
    }

    /// A row's elements are `stride` bytes apart.
    fn for_each_row_of_bytes(
        mut self,
        mut visit: impl FnMut(&[u8], usize) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        for row in 0..self.height {
            if row > 0 && self.order == Order::C {
                read_exactly(&mut self.source, self.bytes.len() as u64, &mut self.bytes)?;
            }
            let (bytes, stride) = match self.order {
                Order::C => (&self.bytes[..], self.element_bytes),
                Order::Fortran => (
                    &self.bytes[row * self.element_bytes..],
                    self.height * self.element_bytes,
                ),
            };
            visit(bytes, stride).map_err(|error| error.in_row(row + 1, 0))?;
        }
        match self.source.read(&mut [0])? {
            0 => Ok(()),
            _ => Err(Problem::LongArray.into()),
        }
    }
}

/// `npyz` trusts a header's length, nesting and shape, so these are checked before it sees them.
fn read_header(source: &mut impl Read) -> Result<NpyHeader, TableError> {
    let (mut version, mut length, mut text) = (Vec::new(), Vec::new(), Vec::new());
    read_exactly(source, MAGIC.len() as u64 + 2, &mut version)?;
    read_exactly(
        source,
        if version[MAGIC.len()] == 1 { 2 } else { 4 },
        &mut length,
    )?;
    let text_bytes = length
        .iter()
        .rev()
        .fold(0, |length, &byte| length << 8 | usize::from(byte));
    if text_bytes > MAX_HEADER_BYTES {
        return Err(Problem::DamagedArray.into());
    }
    read_exactly(source, text_bytes as u64, &mut text)?;
    if text.iter().filter(|byte| b"{[(".contains(byte)).count() > 2 {
        return Err(Problem::ArrayOfObjects.into());
    }
    if text.iter().filter(|byte| byte.is_ascii_digit()).count() > MAX_HEADER_DIGITS {
        return Err(Problem::DamagedArray.into());
    }
    NpyHeader::from_reader(&[version, length, text].concat()[..])
        .map_err(|_| Problem::DamagedArray.into())
}

fn converter(dtype: &DType) -> Option<Convert> {
    fn of<Element>(
        dtype: &DType,
        to_float: impl Fn(Element) -> f64 + Send + 'static,
    ) -> Option<Convert>
    where
        Element: Deserialize<TypeReader: Send + 'static>,
    {
        let reader = Element::reader(dtype).ok()?;
        Some(Box::new(move |bytes, stride, floats| {
            floats.extend(
                bytes
                    .chunks(stride)
                    .map(|bytes| reader.read_one(bytes).map_or(f64::NAN, &to_float)),
            );
        }))
    }
    let floats = || {
        of::<f64>(dtype, f64::from)
            .or(of::<f32>(dtype, f64::from))
            .or(of(dtype, f16::to_f64))
    };
    let signed = || {
        of::<i8>(dtype, f64::from)
            .or(of::<i16>(dtype, f64::from))
            .or(of::<i32>(dtype, f64::from))
    };
    let unsigned = || {
        of::<u8>(dtype, f64::from)
            .or(of::<u16>(dtype, f64::from))
            .or(of::<u32>(dtype, f64::from))
    };
    let wide = || of(dtype, |value: i64| value as f64).or(of(dtype, |value: u64| value as f64));
    of::<bool>(dtype, f64::from)
        .or_else(floats)
        .or_else(signed)
        .or_else(unsigned)
        .or_else(wide)
}

/// Takes a row of one-byte elements if all are 0 or 1. This vectorises, so it is over ten times as fast as `npyz`.
fn read_flags(bytes: &[u8], stride: usize, flags: &mut Vec<bool>) -> bool {
    fn fill<'a>(bytes: impl Iterator<Item = &'a u8> + Clone, flags: &mut Vec<bool>) -> bool {
        flags.clear();
        flags.extend(bytes.clone().map(|&byte| byte == 1));
        bytes.fold(0, |any, byte| any | byte) <= 1
    }
    if stride == 1 {
        fill(bytes.iter(), flags)
    } else {
        fill(bytes.iter().step_by(stride), flags)
    }
}

/// Replaces `bytes`. It grows only as data arrives, so a header cannot ask for more memory than the file fills.
fn read_exactly(
    source: &mut impl Read,
    length: u64,
    bytes: &mut Vec<u8>,
) -> Result<(), TableError> {
    bytes.clear();
    let is_whole = source.take(length).read_to_end(bytes)? as u64 == length;
    if is_whole {
        Ok(())
    } else {
        Err(Problem::ShortArray.into())
    }
}

fn text_writer(dtype: &DType) -> Option<WriteText> {
    fn of<Element: Deserialize<TypeReader: Send + 'static> + ToString>(
        dtype: &DType,
    ) -> Option<WriteText> {
        let reader = Element::reader(dtype).ok()?;
        Some(Box::new(move |bytes| {
            Ok(reader.read_one(bytes)?.to_string())
        }))
    }
    of::<String>(dtype)
        .or_else(|| of::<i64>(dtype))
        .or_else(|| of::<u64>(dtype))
}
