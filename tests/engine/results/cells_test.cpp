#include "banditscope/results/cells.hpp"

#include <gtest/gtest.h>

#include "banditscope/results/identity.hpp"

namespace banditscope::results {
namespace {

constexpr Day november23 = 20'780;

TEST(Cells, ADateIsReadHoweverItIsSpelt) {
  for (const char* cell : {"2026-11-23",
                           "2026-11-23T23:30:00-08:00",
                           "2026-11-23T10:00:00.123Z",
                           "2026/11/23 01:00 pm",
                           "20261123",
                           "2026-W48",
                           "Nov 23, 2026 at 9:05\u202fAM",
                           "23rd November 2026",
                           "23-Nov-26",
                           "Mon, 23 Nov 2026 09:00:00 GMT",
                           "Mon Nov 23 09:00:00 PST 2026",
                           "Mon Nov 23 2026 09:00:00 GMT+0100 (Central European Time)",
                           "23. November 2026",
                           "23 de noviembre de 2026",
                           "23 NOV. 2026",
                           "1795424400",
                           "1795424400000",
                           "46349",
                           "46349,5",
                           "２０２６-11-23"}) {
    const Readings days = readDate(cell).value_or(Date{}).first;
    EXPECT_EQ(std::pair(days.dayFirst, days.monthFirst), std::pair(november23, november23)) << cell;
  }
}

TEST(Cells, WhatOnlyResemblesADateIsNone) {
  for (const char* cell : {"2026-02-30", "2026-13-01 09:00:00", "1969-12-31", "10:30 AM",
                           "1,234,567", "1 2 2026", "Marketing 3 2026", "2026-03-04 09:00 or so",
                           "12345", "-46349", "31/31/2026", "jui 3 2026"}) {
    EXPECT_FALSE(readDate(cell)) << cell;
  }
}

TEST(Cells, OnlyADayPastTheTwelfthProvesTheOrder) {
  const auto proven = [](const char* cell) {
    return readDate(cell).value_or(Date{}).provenOrder();
  };
  EXPECT_EQ(proven("03/04/2026"), std::nullopt);
  EXPECT_EQ(proven("13.04.2026"), DateOrder::dayFirst);
  EXPECT_EQ(proven("4/13/26 9:00"), DateOrder::monthFirst);
  EXPECT_EQ(proven("05/01/2026 - 05/31/2026"), DateOrder::monthFirst);
}

TEST(Cells, TimesAreComparedAcrossZonesAndHalvesOfTheDay) {
  const auto instant = [](const char* cell) {
    return readDate(cell).value_or(Date{}).in(DateOrder::dayFirst).instant();
  };
  EXPECT_EQ(instant("2026-11-23T23:30:00-08:00"), instant("2026-11-24T07:30:00Z"));
  EXPECT_EQ(instant("2026-11-23 12:10 am"), instant("2026-11-23 00:10:00"));
  EXPECT_EQ(instant("2026-11-23 12:10 p.m."), instant("2026-11-23 12:10:00"));
  EXPECT_EQ(instant("1795424400"), 1'795'424'400);
}

TEST(Cells, ANumberIsReadUnderTheMarkThatItFits) {
  for (const char* cell : {"1234567", "1,234,567", "1.234.567", "1 234 567,0", "1’234’567",
                           "12,34,567", "1.234567E+06", " +1234567. "}) {
    EXPECT_EQ(readNumber(cell), 1'234'567) << cell;
  }
  EXPECT_EQ(readNumber("1.200", DecimalMark::comma), 1200);
  EXPECT_EQ(readNumber("1.200", DecimalMark::point), 1.2);
  EXPECT_EQ(readNumber("−4"), -4);
  for (const char* cell : {"", "1,23,4", "1,234,56,789", "0,123,456", "1e", "12%", "1..2"}) {
    EXPECT_EQ(readNumber(cell), std::nullopt) << cell;
  }
}

TEST(Cells, AFlagIsABooleanACountOrATimestamp) {
  for (const char* cell : {"TRUE", "Yes.", "3", "1.0", "SÍ", "✓", "2026-11-23 09:00"}) {
    EXPECT_EQ(readFlag(cell), true) << cell;
  }
  for (const char* cell : {"", "\u00a0", "False", "0", "N/A", "—", "0000-00-00 00:00:00"}) {
    EXPECT_EQ(readFlag(cell), false) << cell;
  }
  for (const char* cell : {"maybe", "0.5", "-1", "#N/A"}) {
    EXPECT_EQ(readFlag(cell), std::nullopt) << cell;
  }
}

TEST(Identity, OnlyAddressesIgnoreCase) {
  for (const char* cell : {"ANN.LEE@Example.com", " ann.lee@example.com\u00a0",
                           "Zoë <Ann.Lee@example.com>", "mailto:ann.lee@example.com"}) {
    EXPECT_EQ(identify(cell).key, identify("ann.lee@example.com").key) << cell;
  }
  EXPECT_NE(identify("00Q5g00000abcD").key, identify("00Q5g00000abcd").key);
  EXPECT_NE(identify("@AnnLee_2026").key, identify("@annlee_2026").key);
  EXPECT_EQ(identify("n/a").kind, Identity::Kind::nobody);
}

TEST(Identity, AKeyIsXxh64AndSoNeverChanges) {
  EXPECT_EQ(identify("abc").key, 0x44bc2cf5ad770999U);
}

TEST(Identity, MailNeedsADomainAndOneAddress) {
  EXPECT_TRUE(isDeliverable("o'brien+sales@mail.example.ie"));
  for (const char* spelling : {"ann@", "ann@example", "ann@example..com", "a@x.test;b@x.test",
                               "ann lee@x.test", "@ann.lee"}) {
    EXPECT_FALSE(isDeliverable(spelling)) << spelling;
  }
}

}  // namespace
}  // namespace banditscope::results
