#include "host/runtime/executor.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "host/support/require.hpp"
#include "host/support/scrub.hpp"

namespace pairbatch {
namespace {

// A launch on the CPU ends when its slowest thread does, so each takes a few turns.
constexpr std::size_t batches_in_a_cpu_launch = 4;

// A card's memory may still hold another process's seals, and sums of these must not repeat.
std::uint64_t fresh_number() {
  thread_local std::mt19937_64 random(std::uint64_t{std::random_device()()} << 32 |
                                      std::random_device()());
  return random();
}

std::uint64_t seal_offset(const std::shared_ptr<Block>& block) {
  return block && block->seal ? block->bytes : PB_ABSENT;
}

std::uint64_t seal_of(const std::shared_ptr<Block>& block) {
  return block ? block->seal.value_or(0) : 0;
}

// Indices that rise evenly need no upload.
std::optional<std::size_t> even_step_of(const Indices& indices) {
  if (indices.size() < 2) return indices == Indices{no_row} ? std::nullopt : std::optional(1);
  const std::uint64_t step = indices[1] - indices[0];
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] == no_row || indices[i] != indices[0] + i * step) return std::nullopt;
  }
  return step;
}

void sort_on_host(const Rows& keys, std::span<std::uint32_t> numbers) {
  const std::size_t count = keys.size();
  const auto key_of = [&](std::size_t row) {
    return std::accumulate(keys[row].begin(), keys[row].end(), std::size_t{0},
                           [](std::size_t key, std::uint8_t byte) { return key << 8 | byte; });
  };
  Indices next(numbers.size() - 2 * count);
  for (std::size_t row = 0; row < count; ++row) {
    if (key_of(row) >= next.size())
      throw Error(ErrorCode::wrong_result, "it gave a key that is out of range");
    ++next[key_of(row)];
  }
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  std::ranges::copy(next, numbers.last(next.size()).begin());
  for (std::uint32_t row = 0; row < count; ++row) {
    numbers[numbers[count + row] = next[key_of(row)]++] = row;
  }
}

}  // namespace

Executor::Executor(DeviceEngine& engine, std::function<void()> checkpoint, std::size_t least_launch,
                   Priority its_priority)
    : priority(its_priority),
      engine_(engine),
      checkpoint_(std::move(checkpoint)),
      least_launch_(least_launch),
      right_of_way_(engine.device->right_of_way(priority)),
      queue_(engine.take_queue()) {
  queue_->set_priority(priority);
}

// A queue that has failed, or was left with work, is dropped.
Executor::~Executor() {
  for (const std::shared_ptr<Block>& block : in_use_) block->is_reusable = false;
  if (in_use_.empty()) engine_.put_back(std::move(queue_));
  queue_.reset();
  if (engine_.secrecy == Secrecy::secret) scrub_stack_and_registers();
}

std::shared_ptr<Block> Executor::allocate(std::size_t bytes, Memory memory) {
  if (!engine_.traits.has_driver) {
    memory = engine_.secrecy == Secrecy::secret ? Memory::secret : Memory::mirrored;
  }
  return std::make_shared<Block>(engine_.pool, bytes, memory);
}

Buffer& Executor::use(const std::shared_ptr<Block>& block) {
  return *in_use_.emplace_back(block)->buffer;
}

Rows Executor::stage(std::size_t count, std::size_t width) {
  return Rows(Array::all_of(allocate(count * width, Memory::mirrored), count, width));
}

Array Executor::upload(const Rows& rows) {
  Block& block = *rows.array_.block;
  if (!engine_.traits.has_driver || block.bytes == 0) return rows.array_;
  block.seal = fresh_number();
  block.has_fresh_seal = true;
  pb_put_seal(&block.buffer->host()[block.bytes], *block.seal);
  queue_->upload(use(rows.array_.block), block.bytes + PB_SEAL_BYTES);
  const std::lock_guard lock(engine_.counts->mutex);
  engine_.counts->totals.uploaded_bytes += block.bytes + PB_SEAL_BYTES;
  return rows.array_;
}

Array Executor::upload(View bytes, std::size_t width) {
  const Rows rows = stage(bytes.size() / width, width);
  copy_into(rows.bytes(), bytes);
  return upload(rows);
}

Gather Executor::describe(const Array& rows, std::size_t to_offset, std::size_t to_stride) {
  Buffer& from = use(rows.block);
  return {.step = {.count = rows.count,
                   .width = rows.width,
                   .from_offset = rows.offset,
                   .from_stride = rows.stride,
                   .first_index = rows.indices ? rows.first_index : PB_ABSENT,
                   .to_offset = to_offset,
                   .to_stride = to_stride,
                   .from_seal = seal_offset(rows.block),
                   .indices_seal = seal_offset(rows.indices)},
          .from = &from,
          .indices = rows.indices ? &use(rows.indices) : &from};
}

void Executor::copy(const Array& rows, const Array& to, const std::shared_ptr<Block>& sealed) {
  if (rows.count == 0) return;
  Gather gather = describe(rows, to.offset, to.stride);
  gather.to = &use(to.block);
  gather.sealed = &use(sealed);
  if (engine_.traits.has_driver) {
    gather.step.number = fresh_number();
    gather.step.old_seal = seal_offset(sealed);
    gather.step.new_seal = sealed->bytes;
    sealed->seal =
        gather.step.number + seal_of(sealed) + seal_of(rows.block) + seal_of(rows.indices);
  }
  queue_->gather(gather);
}

Array Executor::side_by_side(std::span<const Array> columns) {
  std::size_t width = 0;
  for (const Array& each : columns) width += each.width;
  const Array all =
      Array::all_of(allocate(columns.front().count * width), columns.front().count, width);
  for (std::size_t offset = 0; const Array& each : columns) {
    copy(each, all.column(std::exchange(offset, offset + each.width), each.width), all.block);
  }
  return all;
}

Array Executor::settle(const Array& rows) { return rows.indices ? side_by_side({&rows, 1}) : rows; }

Array Executor::join(std::span<const Array> parts) { return join(parts, Memory::resident); }

Array Executor::join(std::span<const Array> parts, Memory memory) {
  std::size_t count = 0;
  for (const Array& part : parts) count += part.count;
  if (const auto all = std::ranges::find(parts, count, &Array::count); all != parts.end())
    return *all;
  const Array all =
      Array::all_of(allocate(count * parts.front().width, memory), count, parts.front().width);
  for (std::size_t first = 0; const Array& part : parts) {
    copy(part, all.slice(std::exchange(first, first + part.count), part.count), all.block);
  }
  return all;
}

Array Executor::gather(const Array& rows, const Indices& indices) {
  if (indices.empty()) return rows.slice(0, 0);
  const std::optional<std::size_t> step = even_step_of(indices);
  if (step == 1) return rows.slice(indices.front(), indices.size());
  if (!step) {
    const View bytes = {reinterpret_cast<const std::uint8_t*>(indices.data()),
                        std::span(indices).size_bytes()};
    return gather(rows, upload(bytes, sizeof(std::uint32_t)));
  }
  Array spaced = settle(rows).slice(indices.front(), indices.size());
  spaced.stride *= *step;
  return spaced;
}

Array Executor::gather(const Array& rows, const Array& indices) {
  Array chosen = settle(rows);
  chosen.count = indices.count;
  chosen.indices = indices.block;
  chosen.first_index = indices.offset / sizeof(std::uint32_t);
  return chosen;
}

Array Executor::map(const ProgramHandle& program, std::span<const Array> columns, Memory memory) {
  const std::size_t count = columns.front().count;
  const std::size_t width = program->program.result_bytes;
  const auto new_results = [&](std::size_t rows) {
    return Array::all_of(allocate(rows * width, memory), rows, width);
  };
  if (count == 0) return new_results(0);

  const Kernel& kernel = engine_.kernel(program, as_if_full ? DeviceEngine::full_launch : count);
  const bool is_fused = engine_.traits.fuses_gathers;
  const std::size_t most =
      std::max(least_launch_, kernel.preferred_batch * (is_fused ? batches_in_a_cpu_launch : 1));
  const Array all = is_fused || count <= most ? new_results(count) : Array();
  std::vector<Array> parts;
  std::vector<Array> slices(columns.size());
  // On a CPU, rows that would leave most of a last wave empty may be done sooner packed.
  const std::size_t tail = is_fused && !as_if_full ? count % kernel.wave : 0;
  const Kernel& for_tail = tail == 0 ? kernel : engine_.kernel(program, tail);
  const std::size_t body = &for_tail == &kernel ? count : count - tail;
  for (std::size_t first = 0, rows = 0; first < count; first += rows) {
    rows = first < body ? std::min(most, body - first) : tail;
    std::ranges::transform(columns, slices.begin(),
                           [&](const Array& each) { return each.slice(first, rows); });
    launch(*program, first < body ? kernel : for_tail, slices,
           all.block ? all.slice(first, rows) : parts.emplace_back(new_results(rows)));
  }
  return all.block ? all : join(parts, memory);
}

// A launch only passes a seal on. So unless that is a fresh one, a gather first adds a number.
void Executor::launch(const NamedProgram& program, const Kernel& kernel,
                      std::span<const Array> columns, const Array& results) {
  if (std::exchange(has_launched_, true)) {
    finish();
    checkpoint_();
  }
  if (engine_.on_launch) engine_.on_launch(program, columns);
  running_ = {&program, results.count, Clock::now()};
  if (engine_.traits.fuses_gathers) {
    std::vector<Gather> gathers;
    for (std::size_t offset = 0; const Array& each : columns) {
      gathers.push_back(
          describe(each, std::exchange(offset, offset + each.width), kernel.record_bytes));
    }
    return queue_->gather_and_launch(kernel, gathers, use(results.block), results.offset);
  }
  const Array& first = columns.front();
  const bool is_ready =
      columns.size() == 1 && first.is_whole_block() && first.block->has_fresh_seal;
  const Array records = is_ready ? first : side_by_side(columns);
  records.block->has_fresh_seal = false;
  results.block->seal = records.block->seal;
  queue_->launch(kernel, use(records.block), use(results.block), results.count);
}

Sorted Executor::sort(const Array& keys, std::size_t classes) {
  const Sort step = {keys.count, keys.width, classes, fresh_number()};
  constexpr std::size_t width = sizeof(std::uint32_t);
  Array numbers;
  Indices starts;
  if (engine_.traits.sorts && keys.count > 0) {
    const Array dense = keys.is_whole_block() ? keys : side_by_side({&keys, 1});
    numbers = Array::all_of(allocate(step.numbers() * width), step.numbers(), width);
    numbers.block->seal = step.number + seal_of(dense.block);
    queue_->sort(step, use(dense.block), use(numbers.block));
    std::ranges::copy(download(numbers.slice(2 * keys.count, classes)).as<std::uint32_t>(),
                      std::back_inserter(starts));
  } else {
    const Rows found = stage(step.numbers(), width);
    sort_on_host(download(keys), found.as<std::uint32_t>());
    std::ranges::copy(found.as<std::uint32_t>().last(classes), std::back_inserter(starts));
    numbers = upload(found);
  }
  Sorted sorted = {numbers.slice(0, keys.count),
                   numbers.slice(keys.count, keys.count),
                   {starts.begin(), starts.end()}};
  sorted.starts.push_back(keys.count);
  return sorted;
}

Array Executor::expand(const Rows& messages_and_tag, pb_expansion step) {
  const Array rows = upload(messages_and_tag);
  const Array uniform =
      Array::all_of(allocate(step.count * step.uniform_bytes), step.count, step.uniform_bytes);
  step.number = fresh_number();
  uniform.block->seal = step.number + seal_of(rows.block);
  uniform.block->has_fresh_seal = true;
  queue_->expand(step, use(rows.block), use(uniform.block));
  return uniform;
}

std::shared_ptr<Download> Executor::request(const Array& rows) {
  const auto download = std::make_shared<Download>();
  download->array_ = rows;
  if (rows.count == 0) {
    download->rows_ = stage(0, rows.width);
  } else {
    requested_.push_back(download);
  }
  return download;
}

Rows Executor::rows_of(Download& download) {
  if (!download.rows_) bring_back_requested();
  return download.rows_.value();
}

void Executor::bring_back_requested() {
  const std::vector<std::shared_ptr<Download>> wanted = std::exchange(requested_, {});
  const Array& first = wanted.front()->array_;
  if (wanted.size() == 1 && first.is_whole_block() && !first.block->buffer->host().empty()) {
    wanted.front()->rows_.emplace(first);
    return bring_back(first.block);
  }
  const auto padded_bytes = [](const Array& rows) { return (rows.count * rows.width + 7) / 8 * 8; };
  std::size_t bytes = 0;
  for (const auto& each : wanted) bytes += padded_bytes(each->array_);
  const std::shared_ptr<Block> parcel = allocate(bytes, Memory::mirrored);
  for (std::size_t offset = 0; const auto& each : wanted) {
    Array place = Array::all_of(parcel, each->array_.count, each->array_.width);
    place.offset = std::exchange(offset, offset + padded_bytes(place));
    copy(each->array_, place, parcel);
    each->rows_.emplace(place);
  }
  bring_back(parcel);
}

void Executor::bring_back(const std::shared_ptr<Block>& block) {
  if (!engine_.traits.has_driver) return finish();
  queue_->download(use(block), block->bytes + PB_SEAL_BYTES);
  finish();
  if (pb_seal_at(block->buffer->host().data(), block->bytes) != block->seal) {
    throw Error(ErrorCode::device_failed, "its driver reported a launch as done that did not run");
  }
  const std::lock_guard lock(engine_.counts->mutex);
  ++engine_.counts->totals.downloads;
  engine_.counts->totals.downloaded_bytes += block->bytes + PB_SEAL_BYTES;
}

Array Executor::borrow(const void* memory, std::size_t count, std::size_t width) {
  require(memory != nullptr, "an array is missing");
  require(count <= std::numeric_limits<std::size_t>::max() / width, "{} rows cannot fit in memory",
          count);
  return Array::all_of(std::make_shared<Block>(engine_.device->borrow(memory, count * width)),
                       count, width);
}

void Executor::store(const Array& rows, const Array& borrowed) {
  const std::shared_ptr<Block> receipt = allocate(0, Memory::mirrored);
  copy(rows, borrowed, receipt);
  if (rows.count > 0) bring_back(receipt);
}

void Executor::finish() {
  if (in_use_.empty()) return;
  queue_->wait();
  in_use_.clear();
  const std::optional<Running> done = std::exchange(running_, {});
  if (!done) return;
  const std::chrono::duration<double> took = Clock::now() - done->start;
  const std::lock_guard lock(engine_.counts->mutex);
  StageStatistics& stage = engine_.counts->totals.stages[done->program->stage];
  stage = {stage.calls + 1, stage.records + done->records, stage.seconds + took.count()};
}

}  // namespace pairbatch
