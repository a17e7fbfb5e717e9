// The whole public C++ API. docs/api.md is its guide.
#pragma once

#include <pairbatch/catalogue.hpp>
#include <pairbatch/context.hpp>
#include <pairbatch/error.hpp>
#include <pairbatch/sampler.hpp>
#include <pairbatch/statistics.hpp>
#include <pairbatch/status.hpp>
#include <pairbatch/ticket.hpp>
