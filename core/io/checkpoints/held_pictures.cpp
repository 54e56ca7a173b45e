#include "volery/io/checkpoints/held_pictures.h"

#include "volery/base/error.h"
#include "volery/base/installation.h"
#include "volery/base/output_file.h"
#include "volery/base/processes.h"
#include "volery/base/sha256.h"
#include "volery/behaviour/picture.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/scenario/picture_paths.h"

#include <fmt/core.h>

#include <fstream>
#include <set>

namespace volery {
namespace {

namespace fs = std::filesystem;

/// Empty unless the file is a picture. Otherwise somebody else's scenario could name a private file
/// as its background, and have it copied into a checkpoint.
std::string bytesOfPicture(const fs::path& file)
{
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error || size > Picture::mostFileBytes)
        return {};
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))
        || !startsAsPicture(bytes))
        return {};
    return bytes;
}

bool isStillInItsFile(const Picture& picture)
{
    try {
        const Picture now = loadPicture(picture.file);
        return now.width == picture.width && now.darkness == picture.darkness;
    } catch (const InputError&) {
        return false;
    }
}

/// The decoder tells formats by their content, so a PGM can keep the picture's own name.
std::string asPgm(const Picture& picture)
{
    std::string bytes = fmt::format("P5 {} {} 255\n", picture.width, picture.height);
    for (int y = picture.height - 1; y >= 0; --y) {
        for (int x = 0; x < picture.width; ++x)
            bytes += static_cast<char>(255 - picture.darkness[y * picture.width + x]);
    }
    return bytes;
}

/// The folder and those directly within it, in order of name.
std::vector<fs::path> withSubfolders(const fs::path& folder)
{
    std::vector<fs::path> folders{folder};
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (std::error_code unknown; entry->is_directory(unknown))
            folders.push_back(entry->path());
    }
    std::ranges::sort(folders);
    return folders;
}

/// Where copies may be kept, the best first. The home folder of a cluster's node may be read-only.
std::vector<fs::path> pictureStores()
{
    std::vector<fs::path> stores;
    std::error_code error;
    if (const auto data = userDataFolder()) {
        // The window may reach the home folder by a link that goes when it closes.
        if (const fs::path real = weakly_canonical(*data, error); !error)
            stores.push_back(real / "volery/pictures");
    }
    if (const fs::path temporary = fs::temp_directory_path(error); !error)
        stores.push_back(temporary / fmt::format("volery-pictures-{}", userId()));
    return stores;
}

} // namespace

HeldPictures gatherPictures(const Scenario& run, const State& state, const Schemas& schemas)
{
    HeldPictures held;
    std::set<std::string> names;
    for (const Scenario* scenario : {&run, state.scenario.get()}) {
        for (const fs::path& file : picturesOf(*scenario, schemas)) {
            if (held.contains(file))
                continue;
            // Even copies keep two names, since a change of a picture's path clears the fields.
            const std::string own = file.filename().string();
            std::string name = own;
            for (int number = 2; !names.insert(name).second; ++number)
                name = fmt::format("{}-{}", number, own);
            held[file] = {std::move(name), bytesOfPicture(file)};
        }
    }
    for (const auto& picture : state.compiled->pictures) {
        if (picture && held.contains(picture->file) && !isStillInItsFile(*picture))
            held[picture->file].bytes = asPgm(*picture);
    }
    return held;
}

bool isSound(const HeldPicture& picture)
{
    const std::string& name = picture.name;
    return !name.empty() && name != "." && name != ".."
        && name.find_first_of(std::string_view("/\0", 2)) == std::string::npos
        && startsAsPicture(picture.bytes);
}

fs::path fileFor(const HeldPicture& picture, const fs::path& checkpoint)
{
    const std::string digest = sha256OfText(picture.bytes);
    const auto isIt = [&](const fs::path& file) {
        std::error_code missing;
        return fs::file_size(file, missing) == picture.bytes.size() && sha256OfFile(file) == digest;
    };
    for (const fs::path& near : {resolvedPath(checkpoint).parent_path(), fs::path(".")}) {
        for (const fs::path& folder : withSubfolders(near)) {
            if (isIt(folder / picture.name))
                return resolvedPath(folder / picture.name);
        }
    }

    std::string failure = "there is no folder to put it in.";
    for (const fs::path& store : pictureStores()) {
        const fs::path copy = store / digest.substr(0, 32) / picture.name;
        if (!makeOwnFolder(store)) // in a shared folder, another user may have taken the name
            continue;
        try {
            if (!isIt(copy)) {
                std::error_code ignored; // the file's own error says more
                fs::create_directory(copy.parent_path(), ignored);
                OutputFile file(copy);
                file.write(picture.bytes);
                file.commit();
            }
            return resolvedPath(copy);
        } catch (const RunError& error) {
            failure = error.what();
        }
    }
    throw InputError(fmt::format("its picture {} cannot be unpacked: {}", picture.name, failure));
}

} // namespace volery
