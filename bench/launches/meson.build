stand_ins = {
  'cudaEventCreateWithFlags': 'dry_success',
  'cudaEventDestroy': 'dry_success',
  'cudaEventRecord': 'dry_success',
  'cudaFree': 'dry_free',
  'cudaFuncSetAttribute': 'dry_success',
  'cudaLaunchKernelExC': 'dry_launch',
  'cudaMalloc': 'dry_malloc',
  'cudaMemcpyAsync': 'dry_success',
  'cudaMemsetAsync': 'dry_success',
  'cudaStreamCreateWithFlags': 'dry_success',
  'cudaStreamDestroy': 'dry_success',
  'cudaStreamSynchronize': 'dry_success',
  'cudaStreamWaitEvent': 'dry_success',
}
redirections = []
foreach call, stand_in : stand_ins
  redirections += f'-Wl,--wrap=@call@,--defsym=__wrap_@call@=@stand_in@'
endforeach

test(
  'launches',
  executable(
    'cufilters-launches',
    files('../markdown.cpp', 'dry_runtime.cpp', 'main.cpp'),
    dependencies: [reference_dep, cuda_dep],
    link_args: redirections,
    override_options: ['optimization=1'],
  ),
  suite: 'cpu',
)
