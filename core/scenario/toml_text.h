#pragma once

#include "volery/scenario/value.h"

namespace volery {

// TOML is written here rather than by toml++, which sorts keys and pads numbers with noise.

/// A value on one line. Numbers have the fewest digits that read back exactly.
std::string inlineToml(const Value& value);

/// A whole file, in the order given: plain values first, then tables and lists of tables.
std::string documentToml(const Value::Table& document);

} // namespace volery
