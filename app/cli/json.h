#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <string>
#include <string_view>

namespace volery {

inline QString json(std::string_view text)
{
    return QString::fromUtf8(QByteArrayView(text));
}

template <typename List, typename Convert>
QJsonArray jsonArray(const List& list, const Convert& convert)
{
    QJsonArray array;
    for (const auto& element : list)
        array.append(convert(element));
    return array;
}

inline std::string jsonLine(const QJsonObject& object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString() + '\n';
}

} // namespace volery
