#include "volery/behaviour/loader/catalogue.h"

#include "volery/base/error.h"
#include "volery/base/installation.h"
#include "volery/base/sha256.h"
#include "volery/base/spelling.h"
#include "volery/behaviour/behaviour.h"
#include "volery/behaviour/loader/plugin_library.h"

#include <QByteArray>
#include <QtGlobal>

#include <fmt/core.h>

#include <algorithm>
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

std::string pluginNameOf(const fs::path& file)
{
    std::string name = file.stem().string();
    for (const InstructionSet set : instructionSets) {
        if (const std::string suffix = suffixOf(set); !suffix.empty() && name.ends_with(suffix))
            return name.substr(0, name.size() - suffix.size());
    }
    return name;
}

std::set<std::string> pluginsIn(const fs::path& folder)
{
    std::set<std::string> names;
    std::error_code absent; // a folder that is not there has no plugins
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
        if (entry.path().extension() == ".so")
            names.insert(pluginNameOf(entry.path()));
    }
    return names;
}

struct PluginBuild {
    InstructionSet set;
    fs::path file;
    PluginLibrary library;
};

/// The baseline build and those that were made together with it, lowest first. Those that are left
/// out are added to `failures`, unless they are above `highest` and would not have run anyway.
std::vector<PluginBuild> soundBuilds(const fs::path& folder, const std::string& name,
                                     InstructionSet highest,
                                     std::vector<Catalogue::Failure>& failures)
{
    std::vector<PluginBuild> builds;
    for (const InstructionSet set : instructionSets) {
        const fs::path file = fs::absolute(folder / (name + suffixOf(set) + ".so"));
        if (std::error_code absent; !exists(symlink_status(file, absent)))
            continue;
        try {
            const bool isWide = set != InstructionSet::Baseline;
            if (isWide && builds.empty())
                throw RunError(
                    fmt::format("it is used only beside the {}.so that it was built with", name));
            PluginLibrary library(file);
            if (isWide && !library.belongsTo(builds.front().library))
                throw RunError(fmt::format("it is from another build than {}.so, which is used "
                                           "instead: build and copy them together",
                                           name));
            builds.push_back({set, file, std::move(library)});
        } catch (const std::exception& error) {
            if (set <= highest)
                failures.push_back({file, error.what()});
            if (builds.empty())
                break;
        }
    }
    return builds;
}

fs::path shippedFolder()
{
    return installationFolder() / "lib/volery/plugins";
}

/// Of them all, and so the same on any processor.
std::string digestOfBuilds(const std::vector<PluginBuild>& builds)
{
    std::string digests;
    for (const PluginBuild& build : builds)
        digests += sha256OfFile(build.file).value_or("");
    return sha256OfText(digests);
}

/// By the XDG convention, the user's own first.
std::vector<fs::path> dataFolders()
{
    std::vector folders{userDataFolder().value_or(fs::path())};
    const std::string shared = qgetenv("XDG_DATA_DIRS").toStdString();
    for (const std::string_view entry :
         split(shared.empty() ? "/usr/local/share:/usr/share" : std::string_view(shared), ':'))
        folders.emplace_back(entry);
    std::erase_if(folders, std::mem_fn(&fs::path::is_relative));
    return folders;
}

std::vector<fs::path> pluginFolders()
{
    std::vector<fs::path> folders;
    // An empty entry would mean the current folder, which is never searched.
    const std::string listed = qgetenv("VOLERY_PLUGIN_PATH").toStdString();
    for (const std::string_view entry : split(listed, ':')) {
        if (!entry.empty())
            folders.emplace_back(entry);
    }
    for (const fs::path& data : dataFolders())
        folders.push_back(data / "volery/plugins");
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

std::shared_ptr<const BehaviourSchema> modelOf(std::shared_ptr<const Behaviour> behaviour)
{
    auto model = std::make_shared<BehaviourSchema>(behaviour->declaration().schema);
    if (const auto reason = fault(behaviour->declaration()))
        throw InputError(fmt::format("The model \"{}\" cannot be used: {}.", model->name, *reason));
    model->implementation = std::move(behaviour);
    return model;
}

Catalogue::Catalogue(const std::vector<fs::path>& folders, InstructionSet highest)
    : highest_(highest)
{
    std::set<fs::path> searched;
    for (const fs::path& folder : folders) {
        if (std::error_code absent; !searched.insert(canonical(folder, absent)).second)
            continue;
        for (const std::string& name : pluginsIn(folder))
            load(folder, name);
    }
    std::ranges::sort(schemas_, {}, [](const BehaviourSchema& schema) {
        return std::tie(schema.place, schema.name);
    });
}

void Catalogue::load(const fs::path& folder, const std::string& name)
{
    const std::vector<PluginBuild> builds = soundBuilds(folder, name, highest_, failures_);
    if (builds.empty())
        return;
    const PluginBuild& best
        = *std::prev(std::ranges::upper_bound(builds, highest_, {}, &PluginBuild::set));
    try {
        const Behaviour& behaviour = best.library.load();
        const BehaviourSchema& schema = behaviour.declaration().schema;
        if (find(schema.name) != nullptr)
            throw RunError(fmt::format("another plugin is already called \"{}\"", schema.name));
        schemas_.push_back(schema);
        // A plugin is never unloaded, so this pointer need own nothing.
        schemas_.back().implementation = {std::shared_ptr<void>(), &behaviour};
        if (std::error_code absent; !equivalent(folder, shippedFolder(), absent))
            schemas_.back().outsideBuild = digestOfBuilds(builds);
    } catch (const std::exception& error) {
        failures_.push_back({best.file, error.what()});
    }
}

const Catalogue& Catalogue::installed()
{
    static const Catalogue catalogue(pluginFolders(), chosenInstructionSet());
    return catalogue;
}

const Behaviour* Catalogue::find(std::string_view name) const
{
    const auto found = findSpelled(schemas_, name, &BehaviourSchema::name);
    return found == schemas_.end() ? nullptr : found->implementation.get();
}

} // namespace volery
