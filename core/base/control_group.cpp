#include "volery/base/control_group.h"

#include "volery/base/spelling.h"

#include <charconv>
#include <fstream>
#include <limits>
#include <set>

namespace volery {
namespace {

namespace fs = std::filesystem;

constexpr double noLimit = std::numeric_limits<double>::infinity();

struct GroupMount {
    fs::path group; ///< The one that the mount's top folder stands for.
    fs::path folder;
};

std::vector<std::string> linesOfKernelFile(const fs::path& file)
{
    std::ifstream stream(file);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    return lines;
}

bool listsController(std::string_view list, std::string_view controller)
{
    return std::ranges::count(split(list, ','), controller) > 0;
}

/// mountinfo writes a blank or a backslash as a backslash and three octal digits.
std::string withoutOctalEscapes(std::string_view field)
{
    std::string text;
    for (std::size_t at = 0; at < field.size(); ++at) {
        char letter = field[at];
        if (letter == '\\' && at + 3 < field.size()) {
            std::from_chars(&field[at + 1], &field[at + 1] + 3, letter, 8);
            at += 3;
        }
        text += letter;
    }
    return text;
}

/// Where the hierarchy with these controllers shows; version 2 names none.
std::vector<GroupMount> mountsOf(const std::string& controllers,
                                 const std::vector<std::string>& mountinfo)
{
    std::vector<GroupMount> mounts{{"/", "/sys/fs/cgroup" / fs::path(controllers)}};
    for (const std::string& line : mountinfo) {
        // ID PARENT DEVICE ROOT FOLDER OPTIONS [TAGS] - TYPE SOURCE CONTROLLERS
        const std::vector<std::string_view> fields = split(line, ' ');
        if (fields.size() < 10)
            continue;
        const std::string_view type = fields[fields.size() - 3];
        if (controllers.empty()
                ? type == "cgroup2"
                : type == "cgroup"
                      && listsController(fields.back(), split(controllers, ',').front()))
            mounts.push_back({withoutOctalEscapes(fields[3]), withoutOctalEscapes(fields[4])});
    }
    return mounts;
}

/// Those of the process's group and of its ancestors, as far as they can be seen.
std::vector<fs::path> foldersOf(std::string_view controller, const fs::path& root,
                                const std::vector<std::string>& mountinfo)
{
    std::set<fs::path> folders;
    for (const std::string& line : linesOfKernelFile(root / "proc/self/cgroup")) {
        // ID:CONTROLLERS:GROUP, where the group's name may hold colons too.
        const std::vector<std::string_view> fields = split(line, ':');
        if (fields.size() < 3 || !(fields[1].empty() || listsController(fields[1], controller)))
            continue;
        const fs::path group = line.substr(fields[0].size() + fields[1].size() + 2);
        for (const GroupMount& mount : mountsOf(std::string(fields[1]), mountinfo)) {
            const fs::path way = group.lexically_relative(mount.group);
            if (way.empty() || *way.begin() == "..")
                continue;
            fs::path folder = root / mount.folder.relative_path();
            folders.insert(folder / "");
            for (const fs::path& name : way)
                folders.insert(((folder /= name) / "").lexically_normal());
        }
    }
    std::erase_if(folders, [](const fs::path& folder) {
        std::error_code absent;
        return !is_directory(folder, absent);
    });
    return {folders.begin(), folders.end()};
}

template <typename Limit>
double tightest(const std::vector<fs::path>& folders, const Limit& limitIn)
{
    double least = noLimit;
    for (const fs::path& folder : folders)
        least = std::min(least, limitIn(folder));
    return least;
}

double bytesLeftIn(const fs::path& folder, const char* limitFile, const char* usageFile,
                   const std::string& statPrefix)
{
    constexpr double largestReal = 0x1p62; // version 1 writes nearly 2^63 for no limit
    const double limit = numberInKernelFile(folder / limitFile, "", noLimit);
    if (limit > largestReal)
        return noLimit;
    double used = numberInKernelFile(folder / usageFile, "", 0);
    for (const char* cache : {"active_file", "inactive_file"})
        used -= numberInKernelFile(folder / "memory.stat", statPrefix + cache, 0);
    return limit - std::max(used, 0.0);
}

} // namespace

ControlGroup::ControlGroup(const fs::path& root)
{
    const std::vector<std::string> mountinfo = linesOfKernelFile(root / "proc/self/mountinfo");
    memoryFolders_ = foldersOf("memory", root, mountinfo);
    cpuFolders_ = foldersOf("cpu", root, mountinfo);
    pidsFolders_ = foldersOf("pids", root, mountinfo);
}

const ControlGroup& ControlGroup::ofThisProcess()
{
    static const ControlGroup group("/");
    return group;
}

double ControlGroup::bytesLeft() const
{
    return tightest(memoryFolders_, [](const fs::path& folder) {
        return std::min(
            bytesLeftIn(folder, "memory.max", "memory.current", ""),
            bytesLeftIn(folder, "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"));
    });
}

double ControlGroup::cores() const
{
    return tightest(cpuFolders_, [](const fs::path& folder) {
        // No limit is "max" in version 2, and -1 in version 1.
        double quota = 0;
        double period = 0;
        std::ifstream both(folder / "cpu.max");
        both.imbue(std::locale::classic());
        if (!(both >> quota >> period)) {
            quota = numberInKernelFile(folder / "cpu.cfs_quota_us", "", 0);
            period = numberInKernelFile(folder / "cpu.cfs_period_us", "", 0);
        }
        return quota > 0 && period > 0 ? quota / period : noLimit;
    });
}

double ControlGroup::threadsLeft() const
{
    return tightest(pidsFolders_, [](const fs::path& folder) {
        return numberInKernelFile(folder / "pids.max", "", noLimit)
             - numberInKernelFile(folder / "pids.current", "", 0);
    });
}

double numberInKernelFile(const fs::path& file, const std::string& label, double otherwise)
{
    std::ifstream stream(file);
    stream.imbue(std::locale::classic());
    for (std::string word; word != label && stream >> word;) {
    }
    double number = 0;
    return stream >> number ? number : otherwise;
}

} // namespace volery
