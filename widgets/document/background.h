#pragma once

#include <string>

namespace volery {

class Document;

/// Fits the picture in `file` to the world; an empty name removes it. False if that is refused.
bool setBackground(Document& document, const std::string& file);

} // namespace volery
