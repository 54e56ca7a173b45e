#include "volery/scenario/recorded.h"

#include "volery/scenario/record_forms.h"

namespace volery {
namespace {

using namespace form;

Keys keysOf(Provenance& provenance)
{
    return {
        optionalKey("version", provenance.version, Text{}),
        requiredKey("engine_revision", provenance.engineRevision, Whole{{0, 1e9}}),
        requiredKey("step", provenance.step, Whole{limits::wholeNumber}),
        optionalKey("hash", provenance.hash, Hexadecimal{{}, 16}),
        optionalKey("pictures", provenance.pictures, digestsBy("file")),
        optionalKey("plugins", provenance.plugins, digestsBy("name")),
    };
}

} // namespace

Provenance readRecorded(const Value& table)
{
    Provenance provenance;
    readKeys([&] { return keysOf(provenance); }, table);
    return provenance;
}

Value writeRecorded(const Provenance& provenance)
{
    return {writeKeys(keysOf(onlyToRead(provenance)))};
}

} // namespace volery
