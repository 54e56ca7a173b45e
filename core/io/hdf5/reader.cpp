#include "volery/io/hdf5/reader.h"

#include "volery/base/error.h"
#include "volery/io/hdf5/disk.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <system_error>

namespace volery::hdf5 {
namespace {

/// Byte order aside, so that a file may move between machines.
void requireType(const Handle& stored, hid_t wanted, const std::string& name)
{
    const H5T_class_t kind = H5Tget_class(wanted);
    if (H5Tget_class(*stored) != kind || H5Tget_size(*stored) != H5Tget_size(wanted)
        || (kind == H5T_INTEGER && H5Tget_sign(*stored) != H5Tget_sign(wanted)))
        throw Failure(fmt::format("{} has the wrong type", name));
}

void requireClass(const Handle& stored, H5T_class_t kind, const std::string& name)
{
    if (H5Tget_class(*stored) != kind)
        throw Failure(fmt::format("{} has the wrong type", name));
}

/// Calls `read(buffer)` for a string of this type, which can be no longer than its file.
template <typename Read>
std::string textOf(const Handle& type, std::uint64_t fileBytes, const std::string& name,
                   const Read& read)
{
    requireClass(type, H5T_STRING, name);
    if (checked(H5Tis_variable_str(*type)) > 0) {
        char* held = nullptr;
        checked(read(static_cast<void*>(&held)));
        const std::unique_ptr<char, herr_t (*)(void*)> owner(held, H5free_memory);
        return held != nullptr ? held : "";
    }
    if (H5Tget_size(*type) > fileBytes)
        throw Failure(fmt::format("{} is longer than the file", name));
    std::string text(H5Tget_size(*type), '\0');
    checked(read(text.data()));
    text.erase(text.find_last_not_of('\0') + 1);
    return text;
}

herr_t noteName(hid_t /*group*/, const char* name, const H5L_info_t* /*link*/, void* names)
{
    static_cast<std::vector<std::string>*>(names)->emplace_back(name);
    return 0;
}

} // namespace

Reader::Reader(const std::filesystem::path& file)
    : input_(File::toRead(file))
{
    const auto unreadable = [&](int error) {
        return InputError(fmt::format("cannot read {}: {}.", file.string(),
                                      std::generic_category().message(error)));
    };
    if (!input_.isOpen())
        throw unreadable(errno);
    disk_ = std::make_shared<Disk>(input_);
    const Lock lock;
    try {
        file_ = Handle(H5Fopen(file.c_str(), H5F_ACC_RDONLY, *disk_->access()));
    } catch (const Failure&) {
        if (disk_->error() != 0)
            throw unreadable(disk_->error());
        throw;
    }
}

Reader::~Reader() = default;

std::uint64_t Reader::fileBytes() const
{
    return disk_->size();
}

bool Reader::has(const std::string& path) const
{
    const Lock lock;
    return checked(H5Lexists(*file_, path.c_str(), H5P_DEFAULT)) > 0;
}

bool Reader::hasAttribute(const std::string& path, const std::string& name) const
{
    const Lock lock;
    return checked(H5Aexists_by_name(*file_, path.c_str(), name.c_str(), H5P_DEFAULT)) > 0;
}

std::vector<std::string> Reader::names(const std::string& path) const
{
    const Lock lock;
    std::vector<std::string> found;
    // Any other order has the library build a table, which it frees wrongly if it meets damage.
    checked(H5Literate_by_name(*file_, path.c_str(), H5_INDEX_NAME, H5_ITER_NATIVE, nullptr,
                               noteName, &found, H5P_DEFAULT));
    std::ranges::sort(found);
    return found;
}

Handle Reader::attribute(const std::string& path, const std::string& name, std::size_t count) const
{
    if (!hasAttribute(path, name))
        throw Failure(fmt::format("{} is missing", name));
    Handle found(H5Aopen_by_name(*file_, path.c_str(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT));
    if (std::cmp_not_equal(H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*found))), count))
        throw Failure(fmt::format("{} has the wrong size", name));
    return found;
}

std::string Reader::text(const std::string& path, const std::string& name) const
{
    const Lock lock;
    const Handle found = attribute(path, name, 1);
    const Handle type(H5Aget_type(*found));
    return textOf(type, fileBytes(), name,
                  [&](void* text) { return H5Aread(*found, *type, text); });
}

std::int64_t Reader::whole(const std::string& path, const std::string& name) const
{
    const Lock lock;
    const Handle found = attribute(path, name, 1);
    requireClass(Handle(H5Aget_type(*found)), H5T_INTEGER, name);
    std::int64_t number = 0;
    checked(H5Aread(*found, typeOf<std::int64_t>(), &number));
    return number;
}

double Reader::real(const std::string& path, const std::string& name) const
{
    return reals(path, name, 1).front();
}

std::vector<double> Reader::reals(const std::string& path, const std::string& name,
                                  std::size_t count) const
{
    const Lock lock;
    const Handle found = attribute(path, name, count);
    requireType(Handle(H5Aget_type(*found)), typeOf<double>(), name);
    std::vector<double> numbers(count);
    checked(H5Aread(*found, typeOf<double>(), numbers.data()));
    return numbers;
}

Handle Reader::dataset(const std::string& path, const Extent& extent) const
{
    Handle found(H5Dopen2(*file_, path.c_str(), H5P_DEFAULT));
    const Handle space(H5Dget_space(*found));
    Extent stored(checked(H5Sget_simple_extent_ndims(*space)));
    checked(H5Sget_simple_extent_dims(*space, stored.data(), nullptr));
    if (stored != extent)
        throw Failure(fmt::format("{} has the size [{}], not [{}]", path, fmt::join(stored, ", "),
                                  fmt::join(extent, ", ")));
    return found;
}

std::string Reader::text(const std::string& path) const
{
    const Lock lock;
    const Handle found = dataset(path, {1});
    const Handle type(H5Dget_type(*found));
    return textOf(type, fileBytes(), path, [&](void* text) {
        return H5Dread(*found, *type, H5S_ALL, H5S_ALL, H5P_DEFAULT, text);
    });
}

std::vector<std::string> Reader::texts(const std::string& path, std::size_t count) const
{
    const Lock lock;
    const Handle found = dataset(path, {count});
    const Handle type(H5Dget_type(*found));
    requireClass(type, H5T_STRING, path);
    const std::size_t length = H5Tget_size(*type);
    if (checked(H5Tis_variable_str(*type)) > 0 || length == 0 || count > fileBytes() / length)
        throw Failure(fmt::format("{} has the wrong type", path));
    std::string padded(count * length, '\0');
    checked(H5Dread(*found, *type, H5S_ALL, H5S_ALL, H5P_DEFAULT, padded.data()));
    std::vector<std::string> all;
    all.reserve(count);
    for (std::size_t at = 0; at < padded.size(); at += length) {
        std::string& text = all.emplace_back(padded, at, length);
        text.erase(text.find_last_not_of('\0') + 1);
    }
    return all;
}

void Reader::read(const std::string& path, hid_t type, const Extent& extent, void* values) const
{
    const Handle found = dataset(path, extent);
    requireType(Handle(H5Dget_type(*found)), type, path);
    if (extent[0] > 0)
        checked(H5Dread(*found, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
}

} // namespace volery::hdf5
