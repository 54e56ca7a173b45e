#include "volery/engine/version.h"

namespace volery {

std::string_view programVersion()
{
    return VOLERY_VERSION;
}

} // namespace volery
