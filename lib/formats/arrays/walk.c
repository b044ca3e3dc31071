#include "formats/arrays/walk.h"

enum { MOST_WINDOW_BYTES = 32 << 20 };

byte_layout dense_layout(const opl_view *shape, size_t offset, size_t element_size, bool column_major)
{
    byte_layout bytes = {.offset = offset, .element_size = element_size};
    size_t stride = element_size;
    for (int i = 0; i < shape->rank; i++) {
        int a = column_major ? i : shape->rank - 1 - i;
        bytes.strides[a] = stride;
        stride = size_product(stride, shape->extents[a]);
    }
    return bytes;
}

static void insert_level(walk *order, int axis, size_t count, size_t stride)
{
    int k = order->levels++;
    for (; k > 0 && order->stride[k - 1] > stride; k--) {
        order->axes[k] = order->axes[k - 1];
        order->count[k] = order->count[k - 1];
        order->stride[k] = order->stride[k - 1];
    }
    order->axes[k] = axis;
    order->count[k] = count;
    order->stride[k] = stride;
}

walk walk_plan(const byte_layout *bytes, const box *entries, size_t largest_gap)
{
    walk order = {.offset = bytes->offset, .span = {bytes->element_size}, .packed = {bytes->element_size}};
    for (int a = 0; a < entries->rank; a++) {
        order.offset += entries->start[a] * bytes->strides[a];
        if (entries->count[a] > 1)
            insert_level(&order, a, entries->count[a], entries->step[a] * bytes->strides[a]);
    }
    for (int k = 0; k < order.levels; k++) {
        order.span[k + 1] = order.span[k] + (order.count[k] - 1) * order.stride[k];
        order.packed[k + 1] = size_product(order.packed[k], order.count[k]);
        order.gapless += order.gapless == k && order.stride[k] == order.span[k];
        order.small_gaps += order.small_gaps == k && order.stride[k] <= order.span[k] + largest_gap;
    }
    return order;
}

opl_view walk_packed_view(const walk *order, const box *entries, opl_type type, void *data)
{
    opl_view view = opl_view_dense(data, type, entries->rank, entries->count);
    for (int k = 0; k < order->levels; k++)
        view.strides[order->axes[k]] = (ptrdiff_t)(order->packed[k] / order->packed[0] * opl_type_size(type));
    return view;
}

/* The first read of a plan, if each takes at most `samples` samples. */
static box plan_first_part(const reading_plan *plan, size_t samples)
{
    box part = plan->entries;
    for (int a = part.rank - 1; a >= 0; a--)
        if (plan->sample_axes >> a & 1) {
            part.count[a] = size_max(1, size_min(part.count[a], samples));
            samples /= part.count[a];
        }
    return part;
}

/* The bytes transferred for each byte wanted, counting a system call as CALL_COST_BYTES. */
static double cost(const byte_layout *bytes, const reading_plan *plan, size_t largest_gap, size_t samples)
{
    box part = plan_first_part(plan, samples);
    walk order = walk_plan(bytes, &part, largest_gap);
    return (double)(CALL_COST_BYTES + order.span[order.small_gaps]) / (double)order.packed[order.small_gaps];
}

size_t walk_samples_per_part(const byte_layout *bytes, const reading_plan *plan, size_t largest_gap,
                             size_t samples)
{
    if (box_elements(&plan->entries) == 0)
        return samples;
    box sample = plan_first_part(plan, 1);
    size_t most = MOST_WINDOW_BYTES / size_product(box_elements(&sample), bytes->element_size);
    double good_enough = 2 * cost(bytes, plan, largest_gap, most);
    samples = size_max(samples, 1);
    while (samples < most && cost(bytes, plan, largest_gap, samples) > good_enough)
        samples = size_min(2 * samples, most);
    return samples;
}
