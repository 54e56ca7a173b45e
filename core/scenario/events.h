#pragma once

#include "volery/scenario/scenario.h"

#include <string_view>

namespace volery {

class ItemIndex;

/// The step of an `[[event]]` table. This and `readEvent` throw a Refusal.
std::int64_t readEventStep(const Value& table);

/// `now` is the scenario as the earlier events leave it, which gives names their meaning.
Event readEvent(const Value& table, const Scenario& now, const Schemas& schemas,
                ItemIndex* index = nullptr);

Value writeEvent(const Event& event);

/// The key under which an event holds this kind of edit.
std::string_view keyOf(const Edit& edit);

} // namespace volery
