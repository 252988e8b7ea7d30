//! Writes `js/wargauge.d.mts`, with the docs of the header.

use crate::interface::{Field, Function, Interface, Shape, Struct};

const OPENING: &str = r#"// This file is generated: change kernel/capi/src instead.
// A field that is left out or 0 takes its usual value. Bad input throws an Error.

export type Seed = number | bigint;
/** A number, or dice such as "D6+1". */
export type Amount = number | string;
/** An array, or one text with commas. */
export type Words = string | string[];
/** A set as bits, by the indices of its members. */
export type Bits = number | bigint;

/** A true 0, for any number that takes its usual value when it is 0. */
export const ZERO: -2147483648;

/** Starts the module that comes with this file, or one from the bytes of a wargauge.wasm. */
export function load(bytes?: BufferSource): Promise<Wargauge>;
"#;

/// The wrapper calls this one until it wants no more appraisals, and hides its `wanted_` fields.
const SETTLE_BOOKS: &str = "  /** `appraise` gives the lines of the unit at an index with a set of boons. It is asked each thing once. */
  settleBooks(books: Books, appraise: (unit: number, boons: bigint) => Lines): Settled;
";

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Result,
}

pub fn types(interface: &Interface) -> String {
    let methods = interface.functions.iter().map(|own| method(own, interface));
    let mut text = format!("{OPENING}\nexport interface Wargauge {{\n");
    text.extend(methods);
    text += "}\n";
    for item in &interface.structs {
        let returned_by = interface
            .functions
            .iter()
            .find(|own| own.result == item.name);
        match returned_by {
            None if item.name == "WgContext" => {}
            None if is_in_a_result(&item.name, interface) => {
                text += &declaration(item, Role::Result, interface);
            }
            None => text += &declaration(item, Role::Input, interface),
            Some(function) if function.unwrapped.is_some() => {}
            Some(_) => text += &declaration(item, Role::Result, interface),
        }
    }
    text + &event(interface)
}

/// Whether a function returns this struct, or one that leads to it.
fn is_in_a_result(name: &str, interface: &Interface) -> bool {
    let points_to_it = |field: &Field| match &field.shape {
        Shape::One(item) | Shape::Many { item, .. } => item == name,
        Shape::Value(_) | Shape::Length => false,
    };
    let mut holders = interface
        .structs
        .iter()
        .filter(|own| own.name != name && own.fields.iter().any(points_to_it));
    interface.functions.iter().any(|own| own.result == name)
        || holders.any(|holder| is_in_a_result(&holder.name, interface))
}

fn method(function: &Function, interface: &Interface) -> String {
    if function.js_name == "settleBooks" {
        return SETTLE_BOOKS.to_owned();
    }
    let input = |own: &Field| format!("{}: {}", own.name, field_type(own, Role::Input));
    let inputs: Vec<String> = function.inputs.iter().map(input).collect();
    let result = match function.unwrapped {
        None => named_type(&function.result, Role::Result),
        Some(name) => {
            let result = interface
                .structs
                .iter()
                .find(|own| own.name == function.result);
            let field = result.unwrap().fields.iter().find(|own| own.name == name);
            field_type(field.unwrap(), Role::Result)
        }
    };
    let (doc, name) = (comment(&function.doc, interface), &function.js_name);
    format!("  {doc}\n  {name}({}): {result};\n", inputs.join(", "))
}

fn declaration(item: &Struct, role: Role, interface: &Interface) -> String {
    let (doc, name) = (comment(&item.doc, interface), named_type(&item.name, role));
    let mut text = format!("\n{doc}\nexport interface {name} {{\n");
    for field in &item.fields {
        if matches!(field.shape, Shape::Length) || field.name.starts_with("wanted_") {
            continue;
        }
        let is_optional = role == Role::Input && !field.is_required;
        let mark = if is_optional { "?" } else { "" };
        let (doc, name) = (comment(&field.doc, interface), &field.name);
        text += &format!("  {doc}\n  {name}{mark}: {};\n", field_type(field, role));
    }
    text + "}\n"
}

fn field_type(field: &Field, role: Role) -> String {
    match &field.shape {
        Shape::Value(_) if field.name == "seed" => "Seed".to_owned(),
        Shape::Value(name) if name == "WgFlag" && field.doc.contains("WG_ZERO") => {
            "boolean | typeof ZERO".to_owned()
        }
        Shape::Value(name) | Shape::One(name) => named_type(name, role),
        Shape::Many { item, .. } => format!("{}[]", named_type(item, role)),
        Shape::Length => "number".to_owned(),
    }
}

fn named_type(rust_type: &str, role: Role) -> String {
    let name = match (rust_type, role) {
        ("WgFlag", Role::Input) => "boolean",
        ("WgFlag", Role::Result) => "0 | 1",
        ("u64", Role::Input) => "Bits",
        ("u64", Role::Result) => "bigint",
        ("i32" | "u32" | "i64" | "f64", _) => "number",
        ("text", _) => "string",
        _ => rust_type.trim_start_matches("Wg"),
    };
    name.to_owned()
}

fn event(interface: &Interface) -> String {
    let kinds = interface.events.iter();
    let kinds: String = kinds
        .map(|kind| format!("   * - `{}`: {}\n", kind.name, kind.doc))
        .collect();
    format!(
        "
/** One event. Skip any kind that you do not know. */
export interface Event {{
  /**
   * What happened, and then what its values are.
{kinds}   */
  kind: string;
  /** The round of a morale battle, the tick on a field, or the phase of a phase battle. */
  step: number;
  /** Its numbers. Units, squares, spells, weapons, rows and sides are numbered from 0. */
  values: number[];
}}
"
    )
}

/// A doc of the header, in the words of JavaScript.
fn comment(doc: &str, interface: &Interface) -> String {
    let mut doc = doc.replace("WG_ZERO", "ZERO").replace("Not 0", "True");
    for function in &interface.functions {
        doc = doc.replace(&function.c_name, &function.js_name);
    }
    format!("/** {doc} */")
}
