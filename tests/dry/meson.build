stand_ins = {
  'cudaEventCreateWithFlags': 'dry_create_event',
  'cudaEventDestroy': 'dry_destroy_event',
  'cudaEventQuery': 'dry_query',
  'cudaEventRecord': 'dry_record',
  'cudaEventSynchronize': 'dry_wait_for_event',
  'cudaFree': 'dry_free',
  'cudaFreeHost': 'dry_free',
  'cudaFuncGetAttributes': 'dry_get_attributes',
  'cudaFuncSetAttribute': 'dry_set_attribute',
  'cudaLaunchKernelExC': 'dry_launch',
  'cudaMalloc': 'dry_malloc',
  'cudaMallocHost': 'dry_malloc',
  'cudaMemcpyAsync': 'dry_copy',
  'cudaMemsetAsync': 'dry_success',
  'cudaStreamCreateWithFlags': 'dry_success',
  'cudaStreamDestroy': 'dry_success',
  'cudaStreamSynchronize': 'dry_wait_for_stream',
  'cudaStreamWaitEvent': 'dry_success',
}
redirections = []
foreach call, stand_in : stand_ins
  redirections += f'-Wl,--wrap=@call@,--defsym=__wrap_@call@=@stand_in@'
endforeach

dry_runtime_dep = declare_dependency(
  dependencies: [reference_dep, cuda_dep],
  link_args: redirections,
  link_whole: static_library(
    'dry_runtime',
    'dry_runtime.cpp',
    dependencies: cuda_dep,
    build_by_default: false,
  ),
)
