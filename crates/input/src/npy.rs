//! NumPy's `.npy` format, for arrays of booleans, integers and floats with one or two dimensions.

use std::io::{BufReader, Read};

use crate::{Numbers, TableError};

type Source<'a> = Box<dyn Read + Send + 'a>;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: usize = 1 << 16;

pub(crate) struct Npy<'a> {
    source: BufReader<Source<'a>>,
    pub(crate) width: usize,
    height: usize,
    is_by_columns: bool,
    element: Element,
    /// The data read so far: one row, or everything if it is stored by columns.
    bytes: Vec<u8>,
}

struct Element {
    size: usize,
    is_big_endian: bool,
    /// Converts little-endian elements.
    append: fn(&[u8], &mut Vec<f64>),
}

impl<'a> Npy<'a> {
    /// Reads the header, which follows the magic bytes, and enough data to show that the shape is honest.
    pub(crate) fn new(source: Source<'a>) -> Result<Self, TableError> {
        let (mut source, mut bytes) = (BufReader::with_capacity(1 << 16, source), Vec::new());
        read_exactly(&mut source, 2, &mut bytes)?;
        read_exactly(&mut source, if bytes[0] == 1 { 2 } else { 4 }, &mut bytes)?;
        let length = bytes.iter().rev().fold(0, |length, &byte| length << 8 | usize::from(byte));
        read_exactly(&mut source, length.min(MAX_HEADER_BYTES), &mut bytes)?;
        let header: String = String::from_utf8_lossy(&bytes).replace('"', "'").split_whitespace().collect();

        let damaged = || TableError::new("the header of this .npy file is damaged");
        let between = |before: &str, after: char| Some(header.split_once(before)?.1.split_once(after)?.0);
        let element = between("'descr':'", '\'').and_then(Element::named).ok_or_else(|| {
            TableError::new("this .npy file does not hold plain numbers; save `array.astype(float)` instead")
        })?;
        let shape = between("'shape':(", ')').filter(|_| length <= MAX_HEADER_BYTES).ok_or_else(damaged)?;
        let shape: Result<Vec<usize>, _> = shape.split_terminator(',').map(str::parse).collect();
        let (height, width) = match shape.map_err(|_| damaged())?[..] {
            [] => (1, 1),
            [height] => (height, 1),
            [height, width] => (height, width),
            ref shape => {
                return Err(TableError::new(format!("the array has {} dimensions, but a matrix has 2", shape.len())));
            }
        };
        let total = height.checked_mul(width).and_then(|cells| cells.checked_mul(element.size)).ok_or_else(damaged)?;
        if total == 0 {
            return Err(TableError::new("there are no rows of data"));
        }
        let is_by_columns = header.contains("'fortran_order':True");
        read_exactly(&mut source, if is_by_columns { total } else { total / height }, &mut bytes)?;
        Ok(Self { source, width, height, is_by_columns, element, bytes })
    }

    pub(crate) fn for_each_row(
        mut self,
        mut visit: impl FnMut(Numbers) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let (size, mut gathered, mut numbers) = (self.element.size, Vec::new(), Vec::new());
        for row in 0..self.height {
            let bytes = if self.is_by_columns {
                gathered.clear();
                gathered.extend(self.bytes.chunks(size).skip(row).step_by(self.height).flatten());
                &mut gathered
            } else {
                if row > 0 {
                    read_exactly(&mut self.source, self.width * size, &mut self.bytes)?;
                }
                &mut self.bytes
            };
            if self.element.is_big_endian {
                bytes.chunks_mut(size).for_each(<[u8]>::reverse);
            }
            let visited = if size == 1 && bytes.iter().fold(0, |any, byte| any | byte) <= 1 {
                visit(Numbers::Flags(&bytes.iter().map(|&byte| byte == 1).collect::<Vec<_>>()))
            } else {
                numbers.clear();
                (self.element.append)(bytes, &mut numbers);
                visit(Numbers::Floats(&numbers))
            };
            visited.map_err(|error| error.in_row(row + 1, 0))?;
        }
        match self.source.read(&mut [0])? {
            0 => Ok(()),
            _ => Err(TableError::new("there is more in this .npy file than its one array")),
        }
    }
}

impl Element {
    /// From a description such as `<f8`.
    fn named(description: &str) -> Option<Self> {
        macro_rules! reader {
            ($type:ty, $convert:expr) => {
                |bytes, numbers| {
                    numbers.extend(bytes.as_chunks().0.iter().map(|&bytes| $convert(<$type>::from_le_bytes(bytes))))
                }
            };
        }
        let (order, kind) = description.split_at_checked(1)?;
        let append: fn(&[u8], &mut Vec<f64>) = match kind {
            "b1" | "u1" => reader!(u8, f64::from),
            "u2" => reader!(u16, f64::from),
            "u4" => reader!(u32, f64::from),
            "u8" => reader!(u64, |value| value as f64),
            "i1" => reader!(i8, f64::from),
            "i2" => reader!(i16, f64::from),
            "i4" => reader!(i32, f64::from),
            "i8" => reader!(i64, |value| value as f64),
            "f2" => reader!(u16, half_precision),
            "f4" => reader!(f32, f64::from),
            "f8" => reader!(f64, f64::from),
            _ => return None,
        };
        Some(Self { size: kind[1..].parse().ok()?, is_big_endian: order == ">", append })
    }
}

fn half_precision(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 0x1F), f64::from(bits & 0x3FF));
    let size = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// Replaces `bytes`. It grows only as data arrives, so a header cannot ask for more memory than the file fills.
fn read_exactly(source: &mut impl Read, length: usize, bytes: &mut Vec<u8>) -> Result<(), TableError> {
    bytes.clear();
    let is_whole = source.take(length as u64).read_to_end(bytes)? == length;
    if is_whole { Ok(()) } else { Err(TableError::new("this .npy file is cut short")) }
}
