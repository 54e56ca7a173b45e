#include "volery/io/drawings/svg_document.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"

#include <QXmlStreamReader>

#include <fmt/core.h>

namespace volery {
namespace {

bool isSvg(const QXmlStreamReader& xml)
{
    return xml.namespaceUri().isEmpty() || xml.namespaceUri() == u"http://www.w3.org/2000/svg";
}

SvgElement elementAt(const QXmlStreamReader& xml)
{
    SvgElement element{.tag = xml.name().toString().toStdString(), .line = xml.lineNumber()};
    for (const QXmlStreamAttribute& attribute : xml.attributes()) {
        const QStringView name = attribute.name();
        if (attribute.prefix().isEmpty() || name == u"label" || name == u"href")
            element.properties[name.toString().toStdString()]
                = attribute.value().trimmed().toString().toStdString();
    }
    return element;
}

InputError faultIn(const QXmlStreamReader& xml)
{
    if (xml.error() == QXmlStreamReader::PrematureEndOfDocumentError)
        return InputError(fmt::format("it is cut short at line {}.", xml.lineNumber()));
    return InputError(fmt::format("its XML is faulty at line {}, column {}: {}", xml.lineNumber(),
                                  xml.columnNumber(), xml.errorString().toStdString()));
}

} // namespace

std::string_view SvgElement::operator[](std::string_view name) const
{
    const auto found = properties.find(name);
    return found == properties.end() ? std::string_view() : found->second;
}

std::string SvgElement::name() const
{
    for (const std::string_view key : {"label", "data-name", "id"}) {
        if (!(*this)[key].empty())
            return std::string((*this)[key]);
    }
    return fmt::format("the {} on line {}", tag, line);
}

SvgDocument parseSvgDocument(std::string_view bytes)
{
    // XML allows nothing before its declaration, but pasted files often have a blank line there.
    const std::size_t start = std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size());
    bytes.remove_prefix(bytes.substr(start).starts_with("<?") ? start : 0);
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size
    QXmlStreamReader xml(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));

    SvgDocument document;
    std::vector<SvgElement>& elements = document.elements;
    std::vector<std::size_t> open;
    std::string sheet;
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isEndElement())
            open.pop_back();
        if (!xml.isStartElement())
            continue;
        reportProgress("Reading the drawing", static_cast<double>(xml.characterOffset())
                                                  / static_cast<double>(bytes.size()));
        if (elements.empty() && !(xml.name() == u"svg" && isSvg(xml)))
            throw InputError(fmt::format("it is not SVG: its outermost element is <{}>.",
                                         xml.name().toString().toStdString()));
        if (!isSvg(xml)) {
            xml.skipCurrentElement();
            continue;
        }
        if (xml.name() == u"style") {
            sheet += xml.readElementText(QXmlStreamReader::SkipChildElements).toStdString();
            continue;
        }
        if (elements.size() >= SvgDocument::mostElements || open.size() >= SvgDocument::deepest)
            throw InputError(fmt::format("it is beyond the limit of {} elements, nested {} deep.",
                                         SvgDocument::mostElements, SvgDocument::deepest));
        SvgElement element = elementAt(xml);
        if (!open.empty()) {
            element.parent = open.back();
            elements[element.parent].children.push_back(elements.size());
        }
        if (!element["id"].empty())
            document.ids.emplace(element["id"], elements.size());
        open.push_back(elements.size());
        elements.push_back(std::move(element));
    }
    if (xml.hasError())
        throw faultIn(xml);
    applyStyles(document, sheet);
    return document;
}

} // namespace volery
