#pragma once

#include <string>
#include <string_view>

namespace volery {

// A file's name may be any bytes, but TOML must be UTF-8. So TOML holds a byte NN that is no part
// of a UTF-8 character as the private-use character U+10FENN.

/// Valid UTF-8, from which `restoredStrayBytes` gives `bytes` back, whatever they are.
std::string escapedStrayBytes(std::string_view bytes);

std::string restoredStrayBytes(std::string_view text);

} // namespace volery
