#pragma once

#include <functional>
#include <string_view>

namespace volery {

/// Works out numbers and names joined by + - * / ^, with brackets and sqrt(). A name has letters,
/// digits and `_`. Throws a Refusal if the text is no formula or its result no finite number.
double evaluate(std::string_view formula, const std::function<double(std::string_view)>& valueOf);

} // namespace volery
