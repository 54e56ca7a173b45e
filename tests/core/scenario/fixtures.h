#pragma once

#include "volery/scenario/file.h"

#include <functional>
#include <ostream>

namespace volery {

/// Two made-up behaviours: "standard", and "trail-maker", which is 2D and has each type of value.
const Schemas& testSchemas();

/// Has something of every kind: see fixtures.cpp.
extern const std::string_view richToml;

/// As the file "test.toml".
Scenario parsed(std::string_view toml);

/// An edit from "PATH=VALUE" texts.
SetValues setting(const std::vector<std::string>& assignments);

/// The message of the InputError that `action` throws, or "accepted".
std::string refusalOf(const std::function<void()>& action);

void PrintTo(const Scenario& scenario, std::ostream* stream);
void PrintTo(const Value& value, std::ostream* stream);

} // namespace volery
