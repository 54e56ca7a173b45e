#include "volery/scenario/unique_names.h"

#include "volery/scenario/lists.h"

namespace volery {

std::string UniqueNames::claim(const std::string& wanted)
{
    const std::size_t mark = wanted.rfind('_');
    const bool isNumbered = mark != std::string::npos && mark > 0
                         && asIndex(std::string_view(wanted).substr(mark + 1));
    const std::string stem = wanted.substr(0, isNumbered ? mark : std::string::npos);
    std::string name = wanted;
    while (!name.empty() && !taken_.insert(folded(name)).second)
        name = stem + '_' + std::to_string(++repeats_[stem] + 1);
    return name;
}

} // namespace volery
