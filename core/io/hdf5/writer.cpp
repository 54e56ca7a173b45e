#include "volery/io/hdf5/writer.h"

#include "volery/base/output_file.h"
#include "volery/io/hdf5/disk.h"

#include <algorithm>
#include <numeric>
#include <system_error>

namespace volery::hdf5 {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

int rankOf(const Extent& extent)
{
    return static_cast<int>(extent.size());
}

Handle spaceOf(const Extent& extent)
{
    return Handle(extent.empty() ? H5Screate(H5S_SCALAR)
                                 : H5Screate_simple(rankOf(extent), extent.data(), nullptr));
}

Handle timelessProperties(hid_t kind)
{
    Handle properties(H5Pcreate(kind));
    checked(H5Pset_obj_track_times(*properties, false));
    return properties;
}

/// Strings of one length, since those of varying length go where no checksum covers them.
struct PaddedTexts {
    explicit PaddedTexts(const std::vector<std::string>& texts)
        : type(H5Tcopy(H5T_C_S1))
    {
        std::size_t length = 1;
        for (const std::string& text : texts)
            length = std::max(length, text.size());
        for (const std::string& text : texts)
            bytes.append(text).append(length - text.size(), '\0');
        checked(H5Tset_size(*type, length));
        checked(H5Tset_strpad(*type, H5T_STR_NULLPAD));
        checked(H5Tset_cset(*type, H5T_CSET_UTF8));
    }

    Handle type;
    std::string bytes;
};

void writeBlock(const Handle& dataset, hid_t type, const Extent& start, const Extent& size,
                const void* values)
{
    if (std::ranges::count(size, 0) > 0)
        return;
    const Handle block(H5Dget_space(*dataset));
    checked(
        H5Sselect_hyperslab(*block, H5S_SELECT_SET, start.data(), nullptr, size.data(), nullptr));
    checked(H5Dwrite(*dataset, type, *spaceOf(size), *block, H5P_DEFAULT, values));
}

/// Left alone, the cache of the chunks' index grows to hundreds of megabytes in a long run.
void limitCaches(const Handle& access)
{
    H5AC_cache_config_t cache{.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    checked(H5Pget_mdc_config(*access, &cache));
    cache.set_initial_size = true;
    cache.initial_size = cache.min_size = cache.max_size = megabyte / 4;
    checked(H5Pset_mdc_config(*access, &cache));
    checked(H5Pset_cache(*access, 0, 521, 2 * megabyte, 1));
}

} // namespace

hsize_t evenPiece(hsize_t length, hsize_t longest)
{
    const hsize_t pieces = (length + longest - 1) / longest;
    return length == 0 ? 1 : (length + pieces - 1) / pieces;
}

Writer::Writer(OutputFile& file)
    : output_(file)
    , disk_(std::make_shared<Disk>(file.file()))
{
    attempt([&] {
        file_ = Handle(H5Fcreate(file.path().c_str(), H5F_ACC_TRUNC,
                                 *timelessProperties(H5P_FILE_CREATE), *access()));
    });
}

Handle Writer::access() const
{
    Handle properties = disk_->access();
    // The oldest format whose indices all have checksums.
    checked(H5Pset_libver_bounds(*properties, H5F_LIBVER_V110, H5F_LIBVER_V110));
    limitCaches(properties);
    return properties;
}

void Writer::attempt(const std::function<void()>& action)
{
    const Lock lock;
    try {
        if (disk_->error() == 0)
            action();
    } catch (const Failure& failure) {
        if (disk_->error() == 0)
            output_.fail(failure.what());
    }
    if (disk_->error() != 0)
        output_.fail(std::generic_category().message(disk_->error()));
}

/// One by one, since the groups that the library makes on the way carry times.
void Writer::makeGroups(const std::string& path)
{
    for (std::size_t end = 0; end != std::string::npos && path.size() > 1;) {
        end = path.find('/', end + 1);
        const std::string group = path.substr(0, end);
        if (checked(H5Lexists(*file_, group.c_str(), H5P_DEFAULT)) == 0)
            Handle(H5Gcreate2(*file_, group.c_str(), H5P_DEFAULT,
                              *timelessProperties(H5P_GROUP_CREATE), H5P_DEFAULT))
                .close();
    }
}

void Writer::addGroup(const std::string& path)
{
    attempt([&] { makeGroups(path); });
}

void Writer::addHardLink(const std::string& path, const std::string& target)
{
    attempt([&] {
        checked(
            H5Lcreate_hard(*file_, target.c_str(), *file_, path.c_str(), H5P_DEFAULT, H5P_DEFAULT));
    });
}

void Writer::setAttribute(const std::string& path, const std::string& name, hid_t type,
                          const Extent& extent, const void* values)
{
    makeGroups(path);
    const Handle group(H5Gopen2(*file_, path.c_str(), H5P_DEFAULT));
    if (checked(H5Aexists(*group, name.c_str())) > 0)
        checked(H5Adelete(*group, name.c_str()));
    const Handle attribute(
        H5Acreate2(*group, name.c_str(), type, *spaceOf(extent), H5P_DEFAULT, H5P_DEFAULT));
    checked(H5Awrite(*attribute, type, values));
}

void Writer::setText(const std::string& path, const std::string& name, const std::string& text)
{
    attempt([&] {
        const PaddedTexts padded({text});
        setAttribute(path, name, *padded.type, {}, padded.bytes.data());
    });
}

void Writer::setTexts(const std::string& path, const std::string& name,
                      const std::vector<std::string>& texts)
{
    attempt([&] {
        const PaddedTexts padded(texts);
        setAttribute(path, name, *padded.type, {texts.size()}, padded.bytes.data());
    });
}

void Writer::setWhole(const std::string& path, const std::string& name, std::int64_t number)
{
    attempt([&] { setAttribute(path, name, typeOf<std::int64_t>(), {}, &number); });
}

void Writer::setWholes(const std::string& path, const std::string& name,
                       const std::vector<std::int64_t>& numbers)
{
    attempt([&] {
        setAttribute(path, name, typeOf<std::int64_t>(), {numbers.size()}, numbers.data());
    });
}

void Writer::setReal(const std::string& path, const std::string& name, double number)
{
    attempt([&] { setAttribute(path, name, typeOf<double>(), {}, &number); });
}

void Writer::setReals(const std::string& path, const std::string& name,
                      const std::vector<double>& numbers)
{
    attempt([&] { setAttribute(path, name, typeOf<double>(), {numbers.size()}, numbers.data()); });
}

Handle Writer::create(const std::string& path, hid_t type, const Handle& space, const Extent& chunk,
                      const void* blank)
{
    makeGroups(path.substr(0, path.rfind('/')));
    const Handle properties = timelessProperties(H5P_DATASET_CREATE);
    if (!chunk.empty()) {
        checked(H5Pset_chunk(*properties, rankOf(chunk), chunk.data()));
        checked(H5Pset_fletcher32(*properties));
    }
    if (blank != nullptr)
        checked(H5Pset_fill_value(*properties, type, blank));
    return Handle(
        H5Dcreate2(*file_, path.c_str(), type, *space, H5P_DEFAULT, *properties, H5P_DEFAULT));
}

void Writer::addTexts(const std::string& path, const std::vector<std::string>& texts)
{
    attempt([&] {
        makeGroups(path.substr(0, path.rfind('/')));
        if (checked(H5Lexists(*file_, path.c_str(), H5P_DEFAULT)) > 0)
            checked(H5Ldelete(*file_, path.c_str(), H5P_DEFAULT));
        const PaddedTexts padded(texts);
        addValues(path, *padded.type, {texts.size()}, padded.bytes.data());
    });
}

void Writer::addValues(const std::string& path, hid_t type, const Extent& extent,
                       const void* values)
{
    const std::size_t rowBytes
        = std::accumulate(extent.begin() + 1, extent.end(), H5Tget_size(type), std::multiplies());
    Extent chunk = extent;
    chunk[0] = evenPiece(extent[0], std::max<hsize_t>(1, megabyte / rowBytes));
    Handle dataset;
    attempt([&] {
        dataset = create(path, type, spaceOf(extent), extent[0] > 0 ? chunk : Extent(), nullptr);
    });
    for (Extent start(extent.size()); start[0] < extent[0]; start[0] += chunk[0]) {
        chunk[0] = std::min(chunk[0], extent[0] - start[0]);
        const char* rows = static_cast<const char*>(values) + start[0] * rowBytes;
        attempt([&] { writeBlock(dataset, type, start, chunk, rows); });
    }
    attempt([&] { dataset.close(); });
}

Writer::Array Writer::addArray(const std::string& path, hid_t type, const Extent& frame,
                               const Extent& chunk, const void* blank)
{
    Extent largest{H5S_UNLIMITED};
    for (const hsize_t length : frame)
        largest.push_back(length);
    Extent extent = largest;
    std::ranges::replace(extent, H5S_UNLIMITED, hsize_t{0});
    attempt([&] {
        const Handle space(H5Screate_simple(rankOf(extent), extent.data(), largest.data()));
        arrays_.push_back({path, create(path, type, space, chunk, blank), extent, chunk, {}});
    });
    return {arrays_.size() - 1};
}

void Writer::put(Array array, hid_t type, const Extent& start, const Extent& size,
                 const void* values)
{
    OpenArray& open = arrays_[array.index];
    Extent needed = open.extent;
    Extent lastChunk(needed.size());
    for (std::size_t axis = 0; axis < needed.size(); ++axis) {
        needed[axis] = std::max(needed[axis], start[axis] + size[axis]);
        lastChunk[axis] = (start[axis] + size[axis] - 1) / open.chunk[axis];
    }
    attempt([&] {
        if (std::exchange(open.extent, needed) != needed)
            checked(H5Dset_extent(*open.dataset, needed.data()));
        writeBlock(open.dataset, type, start, size, values);
        // A chunk gets its place in the file when it is first flushed. Left to a `secure`, that
        // would depend on the clock.
        if (std::ranges::count(size, 0) == 0 && lastChunk > open.furthestChunk) {
            open.furthestChunk = lastChunk;
            checked(H5Dflush(*open.dataset));
        }
    });
}

void Writer::closeHandles()
{
    for (OpenArray& array : arrays_)
        array.dataset.close();
    file_.close();
}

void Writer::openHandles()
{
    file_ = Handle(H5Fopen(output_.path().c_str(), H5F_ACC_RDWR, *access()));
    for (OpenArray& array : arrays_)
        array.dataset = Handle(H5Dopen2(*file_, array.path.c_str(), H5P_DEFAULT));
}

void Writer::reopen()
{
    attempt([&] {
        closeHandles();
        openHandles();
    });
}

void Writer::secure()
{
    // A flush would leave it marked as open for writing, and readers refuse that.
    close();
    output_.secure();
    attempt([&] { openHandles(); });
}

void Writer::close()
{
    attempt([&] {
        closeHandles();
        disk_->settle();
    });
}

} // namespace volery::hdf5
