#include "volery/io/hdf5/disk.h"

#if __has_include(<H5FDdevelop.h>)
#include <H5FDdevelop.h>
#endif

#include <algorithm>
#include <cerrno>
#include <limits>

namespace volery::hdf5 {
namespace {

struct OpenFile : H5FD_t {
    std::shared_ptr<Disk> disk;
    haddr_t allocated = 0;
    haddr_t written = 0;
};

OpenFile& opened(H5FD_t* file)
{
    return *static_cast<OpenFile*>(file);
}

const OpenFile& opened(const H5FD_t* file)
{
    return *static_cast<const OpenFile*>(file);
}

/// What the access properties carry.
struct Destination {
    Disk* disk;
};

H5FD_class_t driverClass()
{
    H5FD_class_t driver{};
#ifdef H5FD_CLASS_VERSION
    driver.version = H5FD_CLASS_VERSION;
    driver.value = 511; // the last of the numbers that need no registration
#endif
    driver.name = "volery";
    driver.maxaddr = std::numeric_limits<std::int64_t>::max();
    driver.fc_degree = H5F_CLOSE_WEAK;
    driver.fapl_size = sizeof(Destination);
    driver.open = [](const char*, unsigned, hid_t access, haddr_t) -> H5FD_t* {
        Disk& disk = *static_cast<const Destination*>(H5Pget_driver_info(access))->disk;
        return new OpenFile{{}, disk.shared_from_this(), 0, disk.size()};
    };
    driver.close = [](H5FD_t* file) {
        delete &opened(file);
        return 0;
    };
    driver.query = [](const H5FD_t*, unsigned long* features) {
        // No allocation in blocks: their unused ends would be lost whenever the file is secured,
        // which would make its bytes depend on timing.
        *features = 0;
        return 0;
    };
    driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) { return opened(file).allocated; };
    driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t end) {
        opened(file).allocated = end;
        return 0;
    };
    driver.get_eof = [](const H5FD_t* file, H5FD_mem_t) { return opened(file).written; };
    driver.read = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t at, std::size_t size, void* bytes) {
        return opened(file).disk->read(at, {static_cast<char*>(bytes), size}) ? 0 : -1;
    };
    driver.write
        = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t at, std::size_t size, const void* bytes) {
              opened(file).disk->write(at, {static_cast<const char*>(bytes), size});
              opened(file).written = std::max<haddr_t>(opened(file).written, at + size);
              return 0;
          };
    driver.truncate = [](H5FD_t* file, hid_t, hbool_t) {
        opened(file).disk->resize(opened(file).allocated);
        opened(file).written = opened(file).allocated;
        return 0;
    };
    const H5FD_mem_t rawDataApart[] = H5FD_FLMAP_DICHOTOMY;
    std::ranges::copy(rawDataApart, driver.fl_map);
    return driver;
}

} // namespace

Handle Disk::access()
{
    const Lock lock;
    static const H5FD_class_t functions = driverClass();
    static const hid_t driver = checked(H5FDregister(&functions));
    Handle properties(H5Pcreate(H5P_FILE_ACCESS));
    const Destination destination{this};
    checked(H5Pset_driver(*properties, driver, &destination));
    return properties;
}

bool Disk::read(std::uint64_t offset, std::span<char> bytes)
{
    const std::int64_t count = file_.readAt(std::int64_t(offset), bytes);
    if (count < 0) {
        error_ = error_ != 0 ? error_ : errno;
        return false;
    }
    std::ranges::fill(bytes.subspan(count), 0);
    for (const auto& [start, kept] : held_) {
        const std::uint64_t from = std::max(start, offset);
        const std::uint64_t to = std::min(start + kept.size(), offset + bytes.size());
        if (from < to)
            std::copy_n(&kept[from - start], to - from, &bytes[from - offset]);
    }
    return true;
}

void Disk::write(std::uint64_t offset, std::span<const char> bytes)
{
    const std::size_t early
        = std::min<std::uint64_t>(settled_ - std::min(settled_, offset), bytes.size());
    writeOut(offset + early, bytes.subspan(early));
    if (error_ != 0 || early > 0)
        hold(offset, error_ != 0 ? bytes : bytes.first(early));
}

void Disk::hold(std::uint64_t offset, std::span<const char> bytes)
{
    std::erase_if(held_, [&](const auto& older) {
        return older.first >= offset && older.first + older.second.size() <= offset + bytes.size();
    });
    held_.emplace_back(offset, std::string(bytes.begin(), bytes.end()));
}

void Disk::settle()
{
    // The waiting changes point to the appended data, which must therefore reach the disk first.
    if (error_ == 0 && !held_.empty() && !file_.synchronise() && errno != EINVAL)
        error_ = errno;
    // The superblock goes first, since readers follow no address beyond the end that it states.
    std::ranges::stable_partition(held_, [](const auto& change) { return change.first == 0; });
    for (const auto& [offset, bytes] : held_)
        writeOut(offset, bytes);
    if (error_ == 0) {
        held_.clear();
        settled_ = size();
    }
}

void Disk::writeOut(std::uint64_t offset, std::span<const char> bytes)
{
    if (error_ == 0 && !file_.writeAt(std::int64_t(offset), bytes))
        error_ = errno;
}

void Disk::resize(std::uint64_t bytes)
{
    if (error_ == 0 && !file_.resize(std::int64_t(std::max(bytes, settled_))))
        error_ = errno;
}

} // namespace volery::hdf5
