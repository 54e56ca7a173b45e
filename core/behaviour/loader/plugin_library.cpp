#include "volery/behaviour/loader/plugin_library.h"

#include "volery/base/error.h"
#include "volery/base/file.h"
#include "volery/base/shared_library.h"
#include "volery/behaviour/behaviour.h"
#include "volery/behaviour/loader/plugin_interface.h"

#include <QFile>
#include <QObject>

#include <fmt/core.h>

#include <cstring>

namespace volery {
namespace {

using namespace std::string_view_literals;

// As in plugin/note_baseline.cmake: the header of an ELF note that holds a SHA-1 build id, and the
// words before the baseline's id in a wider build.
constexpr std::string_view buildIdHeader = "\4\0\0\0\x14\0\0\0\3\0\0\0GNU\0"sv;
constexpr std::size_t buildIdBytes = 20;
constexpr std::string_view baselineLabel = "Volery baseline build ";

/// What follows the first `label`, or nothing if there is none.
std::string_view bytesAfter(std::string_view bytes, std::string_view label)
{
    const auto* found
        = static_cast<const char*>(memmem(bytes.data(), bytes.size(), label.data(), label.size()));
    return found ? bytes.substr(found - bytes.data() + label.size()) : std::string_view();
}

std::string hexDigitsAfter(std::string_view bytes, std::string_view label)
{
    const std::string_view rest = bytesAfter(bytes, label);
    return std::string(rest.substr(0, rest.find_first_not_of("0123456789abcdef")));
}

} // namespace

PluginLibrary::PluginLibrary(std::filesystem::path file)
    : file_(std::move(file))
{
    if (std::error_code absent; !is_regular_file(file_, absent))
        throw RunError("it is not a file, or a link to one that is gone");
    if (is_empty(file_))
        throw RunError("it is empty");
    QFile stream;
    if (!openToRead(stream, file_))
        throw RunError(fmt::format("it cannot be read: {}", std::strerror(errno)));
    const auto* start = reinterpret_cast<const char*>(stream.map(0, stream.size()));
    if (start == nullptr)
        throw RunError("it cannot be read: " + stream.errorString().toStdString());
    const std::string_view bytes(start, stream.size());

    if (!isWholeNativeLibrary(bytes))
        throw RunError("it is damaged, or is not a Qt plugin for this kind of processor");
    const std::string kit = hexDigitsAfter(bytes, VOLERY_PLUGIN_FAMILY);
    if (kit.empty())
        throw RunError("it is not a plugin for Volery");
    if (VOLERY_PLUGIN_FAMILY + kit != VOLERY_PLUGIN_IID)
        throw RunError(fmt::format("it was built for {}{} and this is {}: build it again",
                                   VOLERY_PLUGIN_FAMILY, kit, VOLERY_PLUGIN_IID));

    for (const unsigned char byte : bytesAfter(bytes, buildIdHeader).substr(0, buildIdBytes))
        buildId_ += fmt::format("{:02x}", byte);
    baselineId_ = hexDigitsAfter(bytes, baselineLabel);
}

bool PluginLibrary::belongsTo(const PluginLibrary& baseline) const
{
    return !baselineId_.empty() && baselineId_ == baseline.buildId_;
}

const Behaviour& PluginLibrary::load() const
{
    void* entry = loadSymbol(file_, "qt_plugin_instance", Binding::Now);
    const auto* plugin
        = qobject_cast<PluginInterface*>(reinterpret_cast<QtPluginInstanceFunction>(entry)());
    if (plugin == nullptr)
        throw RunError("it is not a plugin for Volery");
    const Behaviour& behaviour = plugin->behaviour();
    if (const auto reason = fault(behaviour.declaration()))
        throw RunError(*reason);
    return behaviour;
}

} // namespace volery
