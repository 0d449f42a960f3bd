@echo off
rem Double-click to run the bot. The first start, and the first after an upgrade, installs it in .venv.
setlocal
cd /d "%~dp0"
title Big Two

if exist .venv\Scripts\python.exe goto install
set PYTHON=py -3
%PYTHON% --version >nul 2>&1 || set PYTHON=python
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 || goto no_python
%PYTHON% -m venv .venv || goto stopped

:install
type pyproject.toml constraints.txt >.venv\wanted.txt 2>nul
fc /b .venv\wanted.txt .venv\installed.txt >nul 2>&1 && goto run
echo Installing. This takes a minute...
.venv\Scripts\python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e . || goto stopped
copy /y .venv\wanted.txt .venv\installed.txt >nul

:run
set FLAGS=
:again
.venv\Scripts\bigtwo run %FLAGS%
rem 0 is Ctrl+C, and 2 is a fault that needs a person. Anything else may pass.
if %errorlevel% equ 0 goto stopped
if %errorlevel% equ 2 goto stopped
echo Starting again. Close this window to stop.
timeout /t 5 >nul
set FLAGS=--back-off
goto again

:no_python
echo Big Two needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and try again.

:stopped
pause
