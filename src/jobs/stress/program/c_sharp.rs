//! Building C#, with the .NET SDK or else with Mono.

use std::process::Command;

use super::{Builder, Program};
use crate::jobs::stress::StressError;
use crate::jobs::stress::process::Ending;

/// It targets the SDK's own version of .NET, so nothing needs to be downloaded. The collector would
/// otherwise size its first generation by the processor's cache, and hold that much garbage.
const PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
    <InvariantGlobalization>true</InvariantGlobalization>
    <ConcurrentGarbageCollection>false</ConcurrentGarbageCollection>
  </PropertyGroup>
  <ItemGroup>
    <RuntimeHostConfigurationOption Include="System.GC.Gen0Size" Value="8388608" />
  </ItemGroup>
</Project>
"#;

impl Builder<'_> {
    pub(super) fn c_sharp(&self) -> Result<Program, StressError> {
        // A machine may have `dotnet` only to run programs. Then it lists no SDK.
        let sdks = self.run(Command::new("dotnet").arg("--list-sdks"));
        match sdks.is_ok_and(|run| run.ending == Ending::Success && !run.stdout.is_empty()) {
            true => self.with_the_sdk(),
            false => self.with_mono(),
        }
    }

    fn with_the_sdk(&self) -> Result<Program, StressError> {
        self.write("Main.cs", self.text()?)?;
        let mut dotnet = Command::new("dotnet");
        dotnet.arg("build").arg(self.write("program.csproj", PROJECT)?);
        dotnet.args(["-c", "Release", "-o", "built", "--nologo", "-v:q", "-clp:ErrorsOnly"]);
        dotnet.args(self.build.online_judge().map(|name| format!("-p:DefineConstants={name}")));
        dotnet.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1");
        self.compile(dotnet.env("DOTNET_CLI_UI_LANGUAGE", "en").current_dir(self.folder))?;
        Ok(self.program(vec!["dotnet".into(), self.folder.join("built/program.dll").into()]))
    }

    fn with_mono(&self) -> Result<Program, StressError> {
        let mut mcs = Command::new("mcs");
        mcs.args(["-optimize", "-unsafe", "-warn:0", "-r:System.Numerics", "-out:program.exe"]);
        mcs.args(self.build.online_judge().map(|name| format!("-define:{name}")));
        self.compile(mcs.arg(self.source).current_dir(self.folder))?;
        Ok(self.program(vec!["mono".into(), self.folder.join("program.exe").into()]))
    }
}
