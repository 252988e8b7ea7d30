//! Writes `js/layouts.mjs`, by which the wrapper passes plain objects to WebAssembly.

use crate::interface::{EventKind, Field, Function, Interface, Shape, Struct};

pub fn layouts(interface: &Interface) -> String {
    let structs: String = interface.structs.iter().map(layout).collect();
    let functions: String = interface.functions.iter().map(signature).collect();
    let events: String = interface.events.iter().map(event).collect();
    format!(
        "\
// @ts-check
// This file is generated: change kernel/capi/src instead.

/** @typedef {{string | {{one: string}} | {{many: string, count: string}}}} Field A scalar's type, or a pointer. */
/** @typedef {{{{[name: string]: Field}}}} Layout The fields after `size`, in order. */
/** @typedef {{{{name: string, inputs: Field[], result: string, unwrapped?: string}}}} Signature */

/** @type {{{{[name: string]: Layout}}}} */
export const STRUCTS = {{
{structs}}};

/** @type {{{{[name: string]: Signature}}}} */
export const FUNCTIONS = {{
{functions}}};

/** @type {{{{[kind: number]: string}}}} */
export const EVENTS = {{
{events}}};
"
    )
}

fn layout(item: &Struct) -> String {
    let entry = |own: &Field| format!("{}: {}", own.name, field(own));
    let fields: Vec<String> = item.fields.iter().map(entry).collect();
    format!("  {}: {{ {} }},\n", item.name, fields.join(", "))
}

fn field(field: &Field) -> String {
    match &field.shape {
        Shape::Value(name) => format!("{:?}", in_webassembly(name)),
        Shape::One(item) => format!("{{ one: {item:?} }}"),
        Shape::Many { item, length } => format!("{{ many: {item:?}, count: {length:?} }}"),
        Shape::Length => r#""count""#.to_owned(),
    }
}

fn in_webassembly(rust_type: &str) -> &str {
    match rust_type {
        "WgFlag" => "i32",
        "WgAmount" | "WgWords" => "text",
        "usize" => "u32",
        "i32" | "u32" | "i64" | "u64" | "f64" | "text" | "message" => rust_type,
        _ => panic!("the wrapper cannot pass a {rust_type}"),
    }
}

fn signature(function: &Function) -> String {
    let inputs: Vec<String> = function.inputs.iter().map(field).collect();
    let unwrapped = function
        .unwrapped
        .map(|name| format!(", unwrapped: {name:?}"));
    format!(
        "  {}: {{ name: {:?}, inputs: [{}], result: {:?}{} }},\n",
        function.js_name,
        function.c_name,
        inputs.join(", "),
        function.result,
        unwrapped.unwrap_or_default()
    )
}

fn event(kind: &EventKind) -> String {
    format!("  {}: {:?},\n", kind.number, kind.name)
}
