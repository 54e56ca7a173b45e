#include "widgets/document/background.h"

#include "widgets/document/document.h"

namespace volery {

bool setBackground(Document& document, const std::string& file)
{
    return document.edit(
        SetValues{
            {{"background.picture", {file}}, {"background.centre", {}}, {"background.width", {}}}},
        file.empty() ? QObject::tr("Remove Background") : QObject::tr("Set Background"));
}

} // namespace volery
