#pragma once

#include <memory>
#include <string>

namespace volery {

class Backdrop;

struct BackdropFile {
    std::shared_ptr<const Backdrop> backdrop; ///< Null if the file cannot be read.
    std::string warning;                      ///< Then this names it and the cause.
};

BackdropFile readBackdrop(const std::string& file);

} // namespace volery
