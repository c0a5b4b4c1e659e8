//! Where Node breaks an inspected object over lines. The numbers are those of `util.inspect`, in its
//! `reduceToSingleString` and `groupArrayElements`.

pub(super) const LINE_WIDTH: usize = 80;

/// An array with more items than this is set in columns, if they are short.
const ITEMS_IN_A_ROW: usize = 6;

pub(super) struct Shape {
    pub open: String,
    pub close: char,
    pub indent: usize,
    /// Whether it has at most three levels, and so may go on one line.
    pub shallow: bool,
    /// Whether `open` starts with the text of a function, a date or a regular expression.
    pub has_base: bool,
    pub array: Option<Array>,
}

#[derive(Clone, Copy)]
pub(super) struct Array {
    /// Whether the last item says that there are more.
    pub more: bool,
    /// Whether all items are numbers, which are set flush right.
    pub numeric: bool,
}

/// A string's length in JavaScript.
pub(super) fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

impl Shape {
    /// `None` if columns would depend on the width of characters beyond ASCII.
    pub fn arrange(&self, items: Vec<String>) -> Option<String> {
        let Shape { open, close, indent, .. } = self;
        let count = items.len();
        let rows = match self.array.filter(|_| count > ITEMS_IN_A_ROW) {
            Some(array) if items.iter().all(|item| item.is_ascii()) => self.in_columns(items, array),
            Some(_) => return None,
            None => items,
        };
        let text: usize = rows.iter().map(|row| length(row)).sum();
        let width = text + 2 * count + indent + length(open) + 10 - usize::from(self.has_base);
        if self.shallow
            && rows.len() == count
            && width <= LINE_WIDTH
            && !rows.iter().any(|row| row.contains('\n'))
        {
            return Some(format!("{open} {} {close}", rows.join(", ")));
        }
        let margin = format!("\n{}", " ".repeat(*indent));
        Some(format!("{open}{margin}  {}{margin}{close}", rows.join(&format!(",{margin}  "))))
    }

    fn in_columns(&self, mut items: Vec<String>, array: Array) -> Vec<String> {
        let all = items.len();
        let listed = &items[..all - usize::from(array.more)];
        let longest = listed.iter().map(String::len).max().unwrap_or(0);
        let total: usize = listed.iter().map(|item| item.len() + 2).sum();
        let cell = longest + 2;
        if cell * 3 + self.indent >= LINE_WIDTH || (total <= cell * 5 && longest > 6) {
            return items;
        }
        // Aims at a block that looks square, given that characters are taller than wide.
        let slack = (cell as f64 - total as f64 / all as f64).sqrt();
        let usual = (cell as f64 - 3.0 - slack).max(1.0);
        let square = ((2.5 * usual * listed.len() as f64).sqrt() / usual).round() as usize;
        let columns = square.min((LINE_WIDTH - self.indent) / cell).min(12);
        if columns <= 1 {
            return items;
        }
        let width =
            |column: usize| listed.iter().skip(column).step_by(columns).map(String::len).max().unwrap_or(0);
        let row = |row: &[String]| {
            let cells = row.iter().enumerate().map(|(column, item)| {
                let padding = " ".repeat(width(column) - item.len());
                match (array.numeric, column + 1 == row.len()) {
                    (true, true) => format!("{padding}{item}"),
                    (true, false) => format!("{padding}{item}, "),
                    (false, true) => item.clone(),
                    (false, false) => format!("{item}, {padding}"),
                }
            });
            cells.collect::<String>()
        };
        let mut rows: Vec<String> = listed.chunks(columns).map(row).collect();
        if array.more {
            rows.extend(items.pop());
        }
        rows
    }
}
