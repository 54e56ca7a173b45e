#include "volery/behaviour/catalogue.h"

#include "volery/behaviour/behaviour.h"
#include "volery/behaviour/installation.h"
#include "volery/behaviour/plugin_interface.h"
#include "volery/scenario/error.h"
#include "volery/scenario/sha256.h"
#include "volery/scenario/spelling.h"

#include <QFile>
#include <QJsonObject>
#include <QPluginLoader>
#include <QStandardPaths>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace volery {
namespace {

namespace fs = std::filesystem;

constexpr std::array instructionSets{InstructionSet::Baseline, InstructionSet::Avx2,
                                     InstructionSet::Avx512};

std::string suffixOf(InstructionSet set)
{
    return set == InstructionSet::Baseline ? "" : fmt::format("-{}", nameOf(set));
}

std::pair<std::string, InstructionSet> nameAndBuildOf(const fs::path& file)
{
    const std::string name = file.stem().string();
    for (const InstructionSet set : instructionSets) {
        if (const std::string suffix = suffixOf(set); !suffix.empty() && name.ends_with(suffix))
            return {name.substr(0, name.size() - suffix.size()), set};
    }
    return {name, InstructionSet::Baseline};
}

/// The highest build, up to `highest`, of each plugin in `folder`, by name.
std::map<std::string, std::pair<InstructionSet, fs::path>> bestBuilds(const fs::path& folder,
                                                                      InstructionSet highest)
{
    std::map<std::string, std::pair<InstructionSet, fs::path>> best;
    std::error_code absent; // a folder that is not there has no plugins
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
        if (entry.path().extension() != ".so")
            continue;
        const auto [name, build] = nameAndBuildOf(entry.path());
        if (build <= highest)
            best[name] = std::max(best[name], {build, fs::absolute(entry.path())});
    }
    return best;
}

/// Looks at the metadata first, so that no code runs from a library that is not ours.
const Behaviour& behaviourIn(const fs::path& file)
{
    if (std::error_code absent; !is_regular_file(file, absent))
        throw RunError("it is not a file, or a link to one that is gone");
    if (is_empty(file))
        throw RunError("it is empty");
    QPluginLoader loader(QFile::decodeName(file.c_str()));
    loader.setLoadHints(QLibrary::ResolveAllSymbolsHint | QLibrary::PreventUnloadHint);
    const std::string iid = loader.metaData().value("IID").toString().toStdString();
    if (iid.empty())
        throw RunError("it is damaged, or is not a Qt plugin for this kind of processor");
    if (!iid.starts_with(VOLERY_PLUGIN_FAMILY))
        throw RunError(fmt::format("it is a plugin for {}, not for Volery", iid));
    if (iid != VOLERY_PLUGIN_IID)
        throw RunError(fmt::format("it was built for {} and this is {}: build it again", iid,
                                   VOLERY_PLUGIN_IID));

    const auto* plugin = qobject_cast<PluginInterface*>(loader.instance());
    if (plugin == nullptr)
        throw RunError(loader.errorString().toStdString());
    const Behaviour& behaviour = plugin->behaviour();
    if (const auto reason = fault(behaviour.declaration()))
        throw RunError(*reason);
    return behaviour;
}

fs::path shippedFolder()
{
    return installationFolder() / "lib/volery/plugins";
}

/// Of all the builds of the plugin that `file` is one of, and so the same on any processor.
std::string digestOfBuilds(const fs::path& file)
{
    const std::string name = nameAndBuildOf(file).first;
    std::string digests;
    for (const InstructionSet set : instructionSets)
        digests += sha256OfFile(file.parent_path() / (name + suffixOf(set) + ".so")).value_or("");
    return sha256OfText(digests);
}

std::vector<fs::path> pluginFolders()
{
    std::vector<fs::path> folders;
    // An empty entry would mean the current folder, which is never searched.
    for (const QByteArray& entry : qgetenv("VOLERY_PLUGIN_PATH").split(':')) {
        if (!entry.isEmpty())
            folders.emplace_back(entry.toStdString());
    }
    // The user's own comes first.
    for (const QString& data :
         QStandardPaths::standardLocations(QStandardPaths::GenericDataLocation))
        folders.push_back(fs::path(QFile::encodeName(data).toStdString()) / "volery/plugins");
    folders.push_back(installationFolder() / "share/volery/plugins");
    folders.push_back(shippedFolder());
    return folders;
}

InstructionSet chosenInstructionSet()
{
    const std::string wanted = qgetenv("VOLERY_SIMD").toStdString();
    if (wanted.empty())
        return supportedInstructionSet();
    for (const InstructionSet set : instructionSets) {
        if (folded(wanted) == nameOf(set))
            return std::min(set, supportedInstructionSet());
    }
    throw InputError(
        fmt::format("VOLERY_SIMD is \"{}\", but must be baseline, avx2 or avx512.", wanted));
}

} // namespace

std::string_view nameOf(InstructionSet set)
{
    constexpr std::array<std::string_view, 3> names{"baseline", "avx2", "avx512"};
    return names[static_cast<int>(set)];
}

InstructionSet supportedInstructionSet()
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd")
        && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")
        && __builtin_cpu_supports("avx512bw"))
        return InstructionSet::Avx512;
    if (__builtin_cpu_supports("avx2"))
        return InstructionSet::Avx2;
#endif
    return InstructionSet::Baseline;
}

Catalogue::Catalogue(const std::vector<fs::path>& folders, InstructionSet highest)
    : highest_(highest)
{
    std::set<fs::path> searched;
    for (const fs::path& folder : folders) {
        if (std::error_code absent; !searched.insert(canonical(folder, absent)).second)
            continue;
        for (const auto& [name, build] : bestBuilds(folder, highest))
            load(build.second);
    }
    std::ranges::sort(schemas_, {}, [](const BehaviourSchema& schema) {
        return std::tie(schema.place, schema.name);
    });
}

void Catalogue::load(const fs::path& file)
{
    try {
        const Behaviour& behaviour = behaviourIn(file);
        const BehaviourSchema& schema = behaviour.declaration().schema;
        if (find(schema.name) != nullptr)
            throw RunError(fmt::format("another plugin is already called \"{}\"", schema.name));
        behaviours_.push_back(&behaviour);
        schemas_.push_back(schema);
        if (std::error_code absent; !equivalent(file.parent_path(), shippedFolder(), absent))
            schemas_.back().outsideBuild = digestOfBuilds(file);
    } catch (const std::exception& error) {
        failures_.push_back({file, error.what()});
    }
}

const Catalogue& Catalogue::installed()
{
    static const Catalogue catalogue(pluginFolders(), chosenInstructionSet());
    return catalogue;
}

const Behaviour* Catalogue::find(std::string_view name) const
{
    const auto found = std::ranges::find_if(behaviours_, [&](const Behaviour* behaviour) {
        return folded(behaviour->declaration().schema.name) == folded(name);
    });
    return found == behaviours_.end() ? nullptr : *found;
}

} // namespace volery
