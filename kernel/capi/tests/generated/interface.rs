//! The C interface as cbindgen reads it, with what its docs add: see "Adding a field" in `src/lib.rs`.

use cbindgen::Bindings;
use cbindgen::ir::{self, ItemContainer, Literal, Type};

/// JavaScript calls `wg_noun_verb` by the name `verbNoun`, but for these.
const IRREGULAR_NAMES: &[(&str, &str)] = &[
    ("wg_engagement_hazards", "solveHazards"),
    ("wg_mage_cast", "castScript"),
    ("wg_turn_commit", "commit"),
];

/// The results of which JavaScript returns one field alone.
const UNWRAPPED: &[(&str, &str)] = &[("WgReplay", "events"), ("WgRoll", "value")];

pub struct Interface {
    /// Those that start with a `size`.
    pub structs: Vec<Struct>,
    /// Those that take a context and fill in a result.
    pub functions: Vec<Function>,
    pub events: Vec<EventKind>,
}

pub struct Struct {
    pub name: String,
    pub doc: String,
    /// Those after `size`.
    pub fields: Vec<Field>,
}

/// A struct's field, or a function's input.
pub struct Field {
    pub name: String,
    pub doc: String,
    pub shape: Shape,
    pub is_required: bool,
}

pub enum Shape {
    /// A number or a text, by the name of its Rust type. `*const c_char` is `text`.
    Value(String),
    /// A pointer to one struct.
    One(String),
    /// A pointer to numbers or structs, and the field that has their number.
    Many { item: String, length: String },
    /// The number of items of another field.
    Length,
}

pub struct Function {
    pub c_name: String,
    pub js_name: String,
    pub doc: String,
    pub inputs: Vec<Field>,
    pub result: String,
    /// The field of the result that stands for all of it.
    pub unwrapped: Option<&'static str>,
}

pub struct EventKind {
    pub number: String,
    pub name: String,
    pub doc: String,
}

impl Interface {
    pub fn of(bindings: &Bindings) -> Self {
        let structs = bindings.items.iter().filter_map(|item| match item {
            ItemContainer::Struct(item) => Struct::of(item),
            _ => None,
        });
        let mut interface = Self {
            structs: structs.collect(),
            functions: bindings.functions.iter().filter_map(Function::of).collect(),
            events: bindings
                .constants
                .iter()
                .filter_map(EventKind::of)
                .collect(),
        };
        // Sorted, so that moving code changes nothing.
        interface.structs.sort_by_key(|item| item.name.clone());
        interface.functions.sort_by_key(|item| item.c_name.clone());
        interface.events.sort_by_key(|item| item.name.clone());
        interface
    }
}

impl Struct {
    fn of(item: &ir::Struct) -> Option<Self> {
        let (first, declared) = item.fields.split_first()?;
        if first.name != "size" {
            return None;
        }
        let mut fields: Vec<Field> = declared
            .iter()
            .map(|own| Field::of(own, declared))
            .collect();
        for index in 0..fields.len() {
            if let Shape::Many { length, .. } = &fields[index].shape {
                let found = declared.iter().position(|own| own.name == *length);
                let found = found.unwrap_or_else(|| panic!("{} has no {length}", item.export_name));
                fields[found].shape = Shape::Length;
            }
        }
        Some(Self {
            name: item.export_name.clone(),
            doc: joined(&item.documentation),
            fields,
        })
    }
}

impl Field {
    fn of(field: &ir::Field, siblings: &[ir::Field]) -> Self {
        let doc = joined(&field.documentation);
        let is_required = doc.ends_with(" Required.");
        let doc = doc.trim_end_matches(" Required.");
        let (doc, length) = match doc.split_once(" Its length is `") {
            Some((doc, length)) => (doc, Some(length.trim_end_matches("`.").to_owned())),
            None => (doc, usual_length(&field.name, siblings)),
        };
        Self {
            name: field.name.clone(),
            doc: doc.to_owned(),
            shape: Shape::of(&field.ty, length),
            is_required,
        }
    }
}

/// The length of `weapons` is in `weapon_count`, and that of `state` in `state_count`.
fn usual_length(array: &str, fields: &[ir::Field]) -> Option<String> {
    let singular = array.strip_suffix('s').unwrap_or(array);
    let name = format!("{singular}_count");
    fields.iter().any(|own| own.name == name).then_some(name)
}

impl Shape {
    fn of(declared: &Type, length: Option<String>) -> Self {
        let name = type_name(declared);
        if !matches!(declared, Type::Ptr { .. }) {
            return Self::Value(name);
        }
        match (name.as_str(), length) {
            ("c_char", _) => Self::Value("text".to_owned()),
            ("c_void", _) => Self::Value("usize".to_owned()),
            (_, Some(length)) => Self::Many { item: name, length },
            (_, None) => {
                let is_struct = name.starts_with("Wg") && name != "WgEvent";
                assert!(is_struct, "an array of {name} does not say its length");
                Self::One(name)
            }
        }
    }
}

/// For a pointer, that of what it points to.
fn type_name(declared: &Type) -> String {
    match declared {
        Type::Ptr { ty, .. } => type_name(ty),
        Type::Path(path) => path.export_name().to_owned(),
        Type::Primitive(primitive) => primitive.to_repr_rust().to_owned(),
        // The context's is the only array inside a struct that has a `size`.
        Type::Array(..) => "message".to_owned(),
        Type::FuncPtr { .. } => panic!("JavaScript cannot be called back"),
    }
}

impl Function {
    fn of(function: &ir::Function) -> Option<Self> {
        let [_context, inputs @ .., result] = function.args.as_slice() else {
            return None;
        };
        let input = |input: &ir::FunctionArgument| Field {
            name: input.name.clone().unwrap(),
            doc: String::new(),
            shape: Shape::of(&input.ty, None),
            is_required: true,
        };
        let (c_name, result) = (function.path.name(), type_name(&result.ty));
        Some(Self {
            c_name: c_name.to_owned(),
            js_name: js_name(c_name),
            doc: joined(&function.documentation),
            inputs: inputs.iter().map(input).collect(),
            unwrapped: look_up(UNWRAPPED, &result),
            result,
        })
    }
}

fn js_name(c_name: &str) -> String {
    if let Some(name) = look_up(IRREGULAR_NAMES, c_name) {
        return name.to_owned();
    }
    let (noun, verb) = c_name.trim_start_matches("wg_").split_once('_').unwrap();
    format!("{verb}{}{}", noun[..1].to_uppercase(), &noun[1..])
}

impl EventKind {
    fn of(constant: &ir::Constant) -> Option<Self> {
        let name = constant.export_name.strip_prefix("WG_EVENT_")?;
        let Literal::Expr(number) = &constant.value else {
            panic!("the event {name} is not a plain number");
        };
        Some(Self {
            number: number.clone(),
            name: name.to_lowercase(),
            doc: joined(&constant.documentation),
        })
    }
}

fn look_up(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    let row = table.iter().find(|(own, _)| *own == key);
    row.map(|&(_, value)| value)
}

fn joined(doc: &ir::Documentation) -> String {
    doc.doc_comment.concat().trim().to_owned()
}
